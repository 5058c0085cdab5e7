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

/** @param {Faces} thrown */
export const asRead = (thrown) => (RULES.called_bottoms ? thrown.map(underside) : thrown);

/**
 * Whether a thrown die must be kept, as it lies.
 * @param {number} die
 */
export const isBound = (die) => RULES.keep_zeros && die === RULES.zero_face;

/**
 * The faces that a thrown die can be kept on.
 * @param {number} die
 */
export const sidesOf = (die) => (canFlip() && !isBound(die) ? [die, underside(die)] : [die]);

/**
 * The fewest dice that may be kept. To keep none is to skip.
 * @param {{left: number, skipped: boolean}} at
 */
export function fewestToKeep({ left, skipped }) {
  if (skipped) return 2;
  return RULES.skip && left > 1 ? 0 : 1;
}

/**
 * Every distinct legal keep, as faces lowest first.
 * @type {(dice: Faces, skipped: boolean) => Faces[]}
 */
export function keepsOf(dice, skipped) {
  /** @type {Faces[]} */
  let keeps = [[]];
  for (const die of dice) {
    const longer = keeps.flatMap((keep) => sidesOf(die).map((to) => lowestFirst([...keep, to])));
    const every = isBound(die) ? longer : [...keeps, ...longer];
    keeps = [...new Map(every.map((keep) => [keep.join(""), keep])).values()];
  }
  return keeps.filter((keep) => keep.length >= fewestToKeep({ left: dice.length, skipped }));
}

/**
 * Whether reaching the top score from this throw is a moon.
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
 * How the turn has ended, or null if it goes on. No score above `limit` counts.
 * @type {(turn: {left: number, points: number, moon: boolean}, limit: number) => Outcome | null}
 */
export function outcomeOf({ left, points, moon }, limit) {
  if (moon) return "moon";
  const buildingMoon = RULES.moon === "build" && left > 0 && points === 6 * (RULES.dice - left);
  if (points > limit && !buildingMoon) return "bust";
  return left ? null : points;
}

/** The scores that a turn can end on. Where every way to all 6s is the moon, that is not one. */
export const possibleScores = remembered(() => {
  let scores = [0];
  for (let dice = 0; dice < RULES.dice; dice++) {
    scores = [...new Set(scores.flatMap((sum) => range(1, 6).map((die) => sum + pointsOf(die))))];
  }
  const isAlwaysMoon = allowsMoon({ left: 1, skipped: false });
  return scores.filter((score) => score < topScore() || !isAlwaysMoon).sort((a, b) => a - b);
});
