// The index of each state of a turn, as in docs/formats.md, and the moves from a throw.

import { RULES, remembered } from "./rules.js";
import { endOf } from "./setting.js";
import { afterKeep, keepsOf, pointsOf, range, topScore, underside } from "./turn.js";

export const moonState = () => topScore() + 1;

/**
 * List the levels: groups of states with dice to throw that differ only in their points. Each comes
 * after the levels that it leads to. `first` is the index of the level's state with 0 points.
 */
export const levels = remembered(() => {
  let next = moonState() + 1;
  return range(1, RULES.dice).flatMap((left) =>
    (RULES.skip && left > 1 ? [true, false] : [false]).map((skipped) => {
      const level = { left, skipped, first: next, mostPoints: topScore() - 6 * left };
      next += level.mostPoints + 1;
      return level;
    }),
  );
});

/** @type {(left: number, skipped: boolean) => number} */
export const firstState = remembered(
  (left, skipped) => levels().find((at) => at.left === left && at.skipped === skipped)?.first ?? 0,
);

export const startState = () => firstState(RULES.dice, false);
export const stateCount = () => startState() + 1;

/** @type {(setting: Setting, turn: State) => number} */
export const stateOf = (setting, turn) =>
  endOf(setting, turn) === "moon" ? moonState() : firstState(turn.left, turn.skipped) + turn.points;

/**
 * List every move from a throw, best first.
 * @type {(solved: Ranked, setting: Setting, turn: State, dice: Faces) => Move[]}
 */
export function rankedMoves({ values, ranks }, setting, turn, dice) {
  const options = keepsOf(dice, turn.skipped).map((keep) => {
    const after = afterKeep(turn, keep);
    return { keep, after, state: stateOf(setting, after), order: keep.map(pointsOf).join("") };
  });
  options.sort((a, b) => ranks[a.state] - ranks[b.state] || (a.order < b.order ? -1 : 1));
  const best = values[options[0].state];
  return options.map(({ keep, after, state }) => {
    const end = endOf(setting, after);
    const result = end === null ? "throw" : typeof end === "number" ? "stop" : end;
    return { keep, after, result, value: values[state], loss: Math.abs(values[state] - best) };
  });
}

export const moonFirst = () =>
  `Keep them all: the moon ${RULES.rounds ? `scores −${topScore()}` : "takes the pot"}`;

/**
 * Return whether the throw can make a moon that the goal ignores, as the lowest average does.
 * @param {Move[]} moves
 */
export const passesOverAMoon = (moves) =>
  moves.some((move) => move.after.moon && move.result !== "moon");

/**
 * Choose the dice that make a keep, turning over as few as possible.
 * @type {(dice: Faces, keep: Faces) => Picks}
 */
export function picksFor(dice, keep) {
  /** @type {Picks} */
  const picks = dice.map(() => null);
  /** @type {(face: number, thrown: number) => boolean} */
  const pick = (face, thrown) => {
    const index = dice.findIndex((die, i) => die === thrown && picks[i] === null);
    if (index >= 0) picks[index] = face;
    return index >= 0;
  };
  for (const face of keep.filter((face) => !pick(face, face))) pick(face, underside(face));
  return picks;
}

/** @type {(dice: Faces, keep: Faces) => Faces} */
export function turnedOver(dice, keep) {
  const picks = picksFor(dice, keep);
  return dice.filter((die, i) => picks[i] === underside(die));
}
