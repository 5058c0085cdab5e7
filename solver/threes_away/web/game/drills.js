// Deal hard choices for Practice, from games that good players play with random dice.

import { solving } from "../solve/solved.js";
import { kindOfMistake, moveFor, movesOf } from "./advice.js";
import { drillOf, newGame, roundIsOver, settled, withKeep } from "./game.js";
import { ALONE, anyOf, keepOf, keepUpTo, thrownDice } from "./opponents.js";
import { isMatch } from "./rules.js";
import { asRead, freshTurn, range, sumOf } from "./turn.js";

const TRIES = 60;
const TRIES_FOR_THE_HABIT = 12;
const TURNS_TO_A_SETTING = 10;
const MOST_LOSS = 0.08; // a keep that loses more than this is too plainly wrong to be tempting
const LEAST_LOSS = 0.001; // a keep that loses less than this is not worth learning about
// In the other drills the tempting keep is right. Otherwise one answer would always do.
const SHARE_OF_TRAPS = 0.7;
const HIGHEST_TEMPTING_STOP = 7; // with no score to beat

/**
 * For each kind of mistake, the keep of a player who has that habit. It is undefined if the throw
 * does not tempt them, such as a throw on which stopping would not take the lead.
 * @type {Record<MistakeKind, (drill: Drill, best: Move) => Faces | undefined>}
 */
const TEMPTING_KEEP = {
  stopped_too_soon(drill) {
    const whole = keepUpTo(drill, 6);
    const bar = drill.setting.beat ?? HIGHEST_TEMPTING_STOP + 1;
    return drill.turn.points + sumOf(whole) < bar ? whole : undefined;
  },
  threw_on_too_long: (drill) =>
    keepUpTo(drill, 1).length < drill.dice.length ? keepUpTo(drill, 0) : undefined,
  kept_too_many: (drill) => keepUpTo(drill, 2),
  kept_too_few: (drill) => keepUpTo(drill, 0),
  // The right number of dice, but those with the fewest pips.
  wrong_dice: ({ dice }, best) => [...asRead(dice)].sort().slice(0, best.keep.length),
};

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
 * Play one turn with best play, and yield each throw that leaves a choice.
 * @param {Setting} setting
 */
function* choicesIn(setting) {
  for (let turn = freshTurn(); ; ) {
    const drill = { setting, turn, dice: thrownDice(turn.left) };
    const moves = movesOf(drill);
    const runnerUp = moves.find((move) => move.loss > 0);
    if (runnerUp) yield { drill, moves, runnerUp };
    if (moves[0].result !== "throw") return;
    turn = moves[0].after;
  }
}

/** @param {number} loss */
const isTemptingLoss = (loss) => loss >= LEAST_LOSS && loss <= MOST_LOSS;

/**
 * Return the move that a habit makes, unless it goes bust. With no `kind`, it keeps only the zeros.
 * @type {(drill: Drill, moves: Move[], kind: MistakeKind | null) => Move | undefined}
 */
function temptingMove(drill, moves, kind) {
  const keep = kind ? TEMPTING_KEEP[kind](drill, moves[0]) : keepUpTo(drill, 0);
  const move = keep && moveFor(moves, keep);
  return move?.result === "bust" ? undefined : move;
}

/**
 * Return whether a player with this habit would make that mistake here. With no `kind`, return
 * whether it is a mistake to keep only the zeros.
 * @type {(drill: Drill, kind: MistakeKind | null, moves?: Move[]) => boolean}
 */
export function isTrap(drill, kind, moves = movesOf(drill)) {
  const move = temptingMove(drill, moves, kind);
  if (!move || !kind) return Boolean(move?.loss);
  // The wrong dice seldom lose only a little.
  const isTempting = kind === "wrong_dice" ? move.loss > 0 : isTemptingLoss(move.loss);
  return isTempting && kindOfMistake(move, moves[0]) === kind;
}

/**
 * Deal a close call, which is usually a trap for `kind` of mistake. If none turns up, deal any
 * choice, or return null if the rules leave none. With no `players`, there is only a score to beat.
 * @type {(players: number | null, kind: MistakeKind | null) => Work<Drill | null>}
 */
export function* dealtDrill(players, kind) {
  const wantsATrap = Math.random() < SHARE_OF_TRAPS;
  let fallback = null;
  for (let tries = 0; tries < TRIES; tries++) {
    const setting = yield* anySetting(players);
    yield* solving(setting);
    for (let turns = 0; turns < TURNS_TO_A_SETTING; turns++) {
      for (const { drill, moves, runnerUp } of choicesIn(setting)) {
        const isClose = isTemptingLoss(runnerUp.loss);
        const fits = wantsATrap
          ? isTrap(drill, kind, moves)
          : temptingMove(drill, moves, kind)?.loss === 0;
        // Under some rules, such as flips, the habit is seldom wrong. Use the second-best keep.
        const nearlyFits =
          tries >= TRIES_FOR_THE_HABIT &&
          runnerUp.result !== "bust" &&
          kindOfMistake(runnerUp, moves[0]) === kind;
        if (isClose && (fits || nearlyFits)) return drill;
        if (isClose || !fallback) fallback = drill;
      }
      yield;
    }
  }
  return fallback;
}
