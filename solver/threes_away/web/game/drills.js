// Dealing the hard choices, from games that good players play with random dice.

import { DATA } from "../data.js";
import { moveFor, movesOf } from "./advice.js";
import { drillOf, IS_MATCH, newGame, roundIsOver, settled, withKeep } from "./game.js";
import { ALONE, anyOf, keepOf, keepUpTo, thrownDice } from "./opponents.js";
import { FRESH_TURN, range } from "./turn.js";

const TRIES = 400;
const TURNS_TO_A_SETTING = 5;
const CLOSE = 0.08; // the most that the runner-up may lose, for it to be tempting
const WORTH_LEARNING = 0.001; // and the least
// The rest are close calls in which the plain keep is right, or "keep more" would always do.
const SHARE_NOT_PLAIN = 0.7;

/** @type {(players: number | null) => Setting} */
function anySetting(players) {
  if (!players) return { ...ALONE, beat: anyOf(range(3, 10)), held: 1 };
  const settings = [];
  for (let game = newGame(players); !game.winners.length; ) {
    const drill = drillOf(game, thrownDice(game.turn.left));
    settings.push(drill.setting);
    game = withKeep(game, keepOf(IS_MATCH ? "average" : "perfect", drill));
    if (roundIsOver(game)) game = settled(game);
  }
  return anyOf(settings.filter(({ round }) => IS_MATCH || round <= DATA.capped_rounds));
}

/**
 * The throws that leave a choice, in one turn of best play.
 * @param {Setting} setting
 */
function* choicesIn(setting) {
  for (let turn = FRESH_TURN; ; ) {
    const drill = { setting, turn, dice: thrownDice(turn.left) };
    const moves = movesOf(drill);
    const gap = moves.find((move) => move.loss > 0)?.loss;
    const isPlain = moveFor(moves, keepUpTo(drill, 0))?.loss === 0;
    if (gap) yield { drill, isPlain, isClose: gap >= WORTH_LEARNING && gap <= CLOSE };
    if (moves[0].result !== "throw") return;
    turn = moves[0].after;
  }
}

/**
 * A hard choice, or failing that any choice, or null if the rules leave none.
 * With no `players`, it is against a score alone.
 * @type {(players: number | null) => Drill | null}
 */
export function dealtDrill(players) {
  const wantsPlain = Math.random() >= SHARE_NOT_PLAIN;
  let fallback = null;
  for (let tries = 0; tries < TRIES; tries++) {
    const setting = anySetting(players);
    for (let turns = 0; turns < TURNS_TO_A_SETTING; turns++) {
      for (const { drill, isPlain, isClose } of choicesIn(setting)) {
        if (isClose && isPlain === wantsPlain) return drill;
        fallback = drill;
      }
    }
  }
  return fallback;
}
