// One turn: the legal keeps, and where each leads. It follows game/turn.py.

import { RULES, remembered } from "./rules.js";

export const topScore = () => 6 * RULES.dice;
export const canFlip = () => RULES.bottoms === "flip";

/** @returns {State} */
export const freshTurn = () => ({
  left: RULES.dice,
  points: 0,
  kept: [],
  skipped: false,
  moon: false,
});

/** @type {(first: number, last: number) => number[]} */
export const range = (first, last) =>
  Array.from({ length: Math.max(0, last - first + 1) }, (_, i) => first + i);

/** @param {number[]} numbers */
export const total = (numbers) => numbers.reduce((sum, number) => sum + number, 0);

/** @param {number} face */
export const pointsOf = (face) => (face === RULES.zero_face ? 0 : face);

/** @param {Faces} faces */
export const sumOf = (faces) => total(faces.map(pointsOf));

/** @param {Faces} faces */
export const lowestFirst = (faces) => [...faces].sort((a, b) => pointsOf(a) - pointsOf(b));

/** @param {number} face */
export const underside = (face) => 7 - face;

/**
 * Return the faces that count: the undersides if bottoms is called, and otherwise the tops.
 * @param {Faces} thrown
 */
export const asRead = (thrown) => (RULES.called_bottoms ? thrown.map(underside) : thrown);

/**
 * Return whether the rules force the player to keep this die, without turning it over.
 * @param {number} die
 */
export const mustKeep = (die) => RULES.keep_zeros && die === RULES.zero_face;

/**
 * Return the faces that a thrown die can be kept on.
 * @param {number} die
 */
export const sidesOf = (die) => (canFlip() && !mustKeep(die) ? [die, underside(die)] : [die]);

/**
 * Return the fewest dice that may be kept. It is 0 if the player may skip.
 * @param {{left: number, skipped: boolean}} at
 */
export function fewestToKeep({ left, skipped }) {
  if (skipped) return 2;
  return RULES.skip && left > 1 ? 0 : 1;
}

/**
 * List every distinct legal keep, each with its lowest face first.
 * @type {(dice: Faces, skipped: boolean) => Faces[]}
 */
export function keepsOf(dice, skipped) {
  /** @type {Faces[]} */
  let keeps = [[]];
  for (const die of dice) {
    const longer = keeps.flatMap((keep) => sidesOf(die).map((to) => lowestFirst([...keep, to])));
    const every = mustKeep(die) ? longer : [...keeps, ...longer];
    keeps = [...new Map(every.map((keep) => [keep.join(""), keep])).values()];
  }
  return keeps.filter((keep) => keep.length >= fewestToKeep({ left: dice.length, skipped }));
}

/**
 * Return whether finishing with all 6s on this throw counts as a moon.
 * @param {{left: number, skipped: boolean}} at
 */
export const allowsMoon = ({ left, skipped }) =>
  RULES.moon === "build" || (RULES.moon === "throw" && left === RULES.dice && !skipped);

/** @type {(turn: State, keep: Faces) => State} */
export function afterKeep(turn, keep) {
  const points = turn.points + sumOf(keep);
  return {
    left: turn.left - keep.length,
    points,
    kept: [...turn.kept, ...keep],
    skipped: keep.length === 0,
    moon: points === topScore() && allowsMoon(turn),
  };
}

/**
 * Return how the turn has ended, or null if it goes on. A score above `limit` is bust.
 * @type {(turn: {left: number, points: number, moon: boolean}, limit: number) => Outcome | null}
 */
export function outcomeOf({ left, points, moon }, limit) {
  if (moon) return "moon";
  const buildingMoon = RULES.moon === "build" && left > 0 && points === 6 * (RULES.dice - left);
  if (points > limit && !buildingMoon) return "bust";
  return left ? null : points;
}

/** List the scores that a turn can end on. The top score is left out if it is always a moon. */
export const possibleScores = remembered(() => {
  let scores = [0];
  for (let dice = 0; dice < RULES.dice; dice++) {
    scores = [...new Set(scores.flatMap((sum) => range(1, 6).map((die) => sum + pointsOf(die))))];
  }
  const isAlwaysMoon = allowsMoon({ left: 1, skipped: false });
  return scores.filter((score) => score < topScore() || !isAlwaysMoon).sort((a, b) => a - b);
});
