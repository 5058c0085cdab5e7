// Dealing the hard choices, from games that good players play with random dice.

import { solving } from "../solve/solved.js";
import { kindOfMistake, moveFor, movesOf } from "./advice.js";
import { drillOf, newGame, roundIsOver, settled, withKeep } from "./game.js";
import { ALONE, anyOf, keepOf, keepUpTo, thrownDice } from "./opponents.js";
import { isMatch } from "./rules.js";
import { freshTurn, range } from "./turn.js";

const TRIES = 60;
const TURNS_TO_A_SETTING = 10;
const CLOSE = 0.08; // the most that the runner-up may lose, for it to be tempting
const WORTH_LEARNING = 0.001; // and the least
// The rest are close calls of any other sort, or else one answer would always do.
const SHARE_AS_WANTED = 0.7;

/** @type {(players: number | null) => Work<Setting>} */
function* anySetting(players) {
  if (!players) return { ...ALONE, beat: anyOf(range(3, 10)), held: 1 };
  const settings = [];
  for (let game = newGame(players); !game.winners.length; ) {
    const drill = drillOf(game, thrownDice(game.turn.left));
    settings.push(drill.setting);
    if (!isMatch()) yield* solving(drill.setting);
    game = withKeep(game, keepOf(isMatch() ? "average" : "perfect", drill));
    if (roundIsOver(game)) game = settled(game);
    yield;
  }
  return anyOf(settings);
}

/**
 * The throws that leave a choice, in one turn of best play.
 * @param {Setting} setting
 */
function* choicesIn(setting) {
  for (let turn = freshTurn(); ; ) {
    const drill = { setting, turn, dice: thrownDice(turn.left) };
    const moves = movesOf(drill);
    const runnerUp = moves.find((move) => move.loss > 0);
    if (runnerUp) {
      yield {
        drill,
        isPlain: moveFor(moves, keepUpTo(drill, 0))?.loss === 0,
        isClose: runnerUp.loss >= WORTH_LEARNING && runnerUp.loss <= CLOSE,
        temptation: kindOfMistake(runnerUp, moves[0]),
      };
    }
    if (moves[0].result !== "throw") return;
    turn = moves[0].after;
  }
}

/**
 * A hard choice, or failing that any choice, or null if the rules leave none. Most tempt to `kind`
 * of mistake, or with none, need more than keeping the zeros. With no `players`, it is against a
 * score alone.
 * @type {(players: number | null, kind: MistakeKind | null) => Work<Drill | null>}
 */
export function* dealtDrill(players, kind) {
  const shouldFit = Math.random() < SHARE_AS_WANTED;
  let fallback = null;
  for (let tries = 0; tries < TRIES; tries++) {
    const setting = yield* anySetting(players);
    yield* solving(setting);
    for (let turns = 0; turns < TURNS_TO_A_SETTING; turns++) {
      for (const { drill, isPlain, isClose, temptation } of choicesIn(setting)) {
        if (isClose && (kind ? temptation === kind : !isPlain) === shouldFit) return drill;
        if (isClose || !fallback) fallback = drill;
      }
      yield;
    }
  }
  return fallback;
}
