// One turn: the legal keeps, and where each leads. It follows game/turn.py.

import { DATA } from "../data.js";

export const RULES = DATA.rules;
export const TOP = 6 * RULES.dice;
export const CAN_FLIP = RULES.bottoms === "flip";

/** @type {State} */
export const FRESH_TURN = { left: RULES.dice, points: 0, kept: [], skipped: false, moon: false };

/** @type {(first: number, last: number) => number[]} */
export const range = (first, last) =>
  Array.from({ length: Math.max(0, last - first + 1) }, (_, i) => first + i);

/** @param {number} face */
export const pointsOf = (face) => (face === RULES.zero_face ? 0 : face);

/** @param {Faces} faces */
export const sumOf = (faces) => faces.reduce((sum, face) => sum + pointsOf(face), 0);

/** @param {Faces} faces */
export const lowestFirst = (faces) => [...faces].sort((a, b) => pointsOf(a) - pointsOf(b));

/** @param {number} face */
export const underside = (face) => 7 - face;

/** @param {Faces} thrown */
export const asRead = (thrown) => (RULES.called_bottoms ? thrown.map(underside) : thrown);

/**
 * Every distinct legal keep, as faces lowest first. An empty one is a skip.
 * @type {(dice: Faces, skipped: boolean) => Faces[]}
 */
export function keepsOf(dice, skipped) {
  /** @type {Faces[]} */
  let keeps = [[]];
  for (const die of dice) {
    const bound = RULES.keep_zeros && die === RULES.zero_face;
    const sides = CAN_FLIP && !bound ? [die, underside(die)] : [die];
    const longer = keeps.flatMap((keep) => sides.map((side) => lowestFirst([...keep, side])));
    const every = bound ? longer : [...keeps, ...longer];
    keeps = [...new Map(every.map((keep) => [keep.join(""), keep])).values()];
  }
  const maySkip = RULES.skip && dice.length > 1;
  const fewest = skipped ? 2 : maySkip ? 0 : 1;
  return keeps.filter((keep) => keep.length >= fewest);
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
    moon: points === TOP && allowsMoon(turn),
  };
}

/**
 * How the turn has ended, or null if it goes on. No score above `limit` counts.
 * @type {(turn: State, limit: number) => Outcome | null}
 */
export function outcomeOf({ left, points, moon }, limit) {
  if (moon) return "moon";
  const buildingMoon = RULES.moon === "build" && points === 6 * (RULES.dice - left);
  if (points > limit && !buildingMoon) return "bust";
  return left ? null : points;
}

/** The scores that a turn can end on. Under a moon rule, all 6s are the moon instead. */
export function possibleScores() {
  let scores = [0];
  for (let dice = 0; dice < RULES.dice; dice++) {
    scores = [...new Set(scores.flatMap((sum) => range(1, 6).map((die) => sum + pointsOf(die))))];
  }
  return scores.filter((score) => score < TOP || RULES.moon === "none").sort((a, b) => a - b);
}
