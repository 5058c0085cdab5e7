// Find the best keep for every throw at once, like a knockout tournament.
//
// The best keep from some dice is either all of them, or the best keep from the same dice less one.
// One fixed list of contests therefore works for every state. Each contest compares the winners of
// two earlier slots in an array, and writes the better one to a slot of its own.

import { RULES } from "../game/rules.js";
import { mustKeep, pointsOf, range, sidesOf, topScore } from "../game/turn.js";
import { rememberedWork } from "./work.js";

/**
 * @typedef {object} Contests
 * @property {number} entrants The first slots are for keeps, indexed by `slotOfKeep`. Each contest
 *   then has the next slot.
 * @property {Int32Array} pairs The two slots that meet in each contest.
 * @property {Int32Array} winners For each slot, the state that its best keep leads to.
 * @property {Throws[]} throws For each number of dice.
 *
 * @typedef {object} Throws
 * @property {Float64Array} chances
 * @property {Int32Array} slots The slot that holds each throw's best keep.
 * @property {number} slotsUsed
 */

/** @type {(size: number, points: number) => number} */
export const slotOfKeep = (size, points) => size * (topScore() + 1) + points;

/** Group the faces that can be kept for the same points, such as 1 and 6 if dice can be flipped. */
function kindsOfFace() {
  const kinds = new Map();
  for (const die of range(1, 6)) {
    const points = sidesOf(die).map(pointsOf).sort();
    const chance = 1 / 6 + (kinds.get(String(points))?.chance ?? 0);
    kinds.set(String(points), { points, chance, mustKeep: mustKeep(die) });
  }
  return [...kinds.values()];
}

/**
 * @typedef {object} Handful Some dice, in no order.
 * @property {number} chance The chance of throwing exactly these dice.
 * @property {number[]} sums The possible points for keeping all of them.
 * @property {number[]} rivals The slots with the best keeps that leave out a die.
 * @property {number} slot
 */

/**
 * Return all handfuls with one more die. The digits of a handful's key count its dice of each kind.
 * @type {(handfuls: Map<number, Handful>) => Work<Map<number, Handful>>}
 */
function* withOneMoreDie(handfuls) {
  const larger = new Map();
  for (const [kind, { points, chance, mustKeep }] of kindsOfFace().entries()) {
    const digit = (RULES.dice + 1) ** kind;
    for (const [code, fewer] of handfuls) {
      if (!larger.has(code + digit)) {
        const sums = new Set();
        for (const sum of fewer.sums) for (const more of points) sums.add(sum + more);
        larger.set(code + digit, { chance: 0, sums: [...sums], rivals: [], slot: 0 });
        if (larger.size % 2000 === 0) yield;
      }
      const handful = larger.get(code + digit);
      handful.chance += fewer.chance * chance;
      if (!mustKeep) handful.rivals.push(fewer.slot);
    }
  }
  return larger;
}

/** @type {() => Work<Contests>} */
export const allContests = rememberedWork(function* () {
  const entrants = slotOfKeep(RULES.dice + 1, 0);
  /** @type {number[]} */
  const pairs = [];
  const throws = [];
  /** @type {(a: number, b: number) => number} */
  const meet = (a, b) => entrants + pairs.push(a, b) / 2 - 1;
  /** @type {Map<number, Handful>} */
  let handfuls = new Map([[0, { chance: 1, sums: [0], rivals: [], slot: 0 }]]);
  for (let size = 0; size <= RULES.dice; size++) {
    if (size) handfuls = yield* withOneMoreDie(handfuls);
    for (const handful of handfuls.values()) {
      const whole = handful.sums.map((sum) => slotOfKeep(size, sum));
      handful.slot = [...whole, ...handful.rivals].reduce(meet);
    }
    throws.push({
      chances: Float64Array.from(handfuls.values(), ({ chance }) => chance),
      slots: Int32Array.from(handfuls.values(), ({ slot }) => slot),
      slotsUsed: entrants + pairs.length / 2,
    });
  }
  const winners = new Int32Array(entrants + pairs.length / 2);
  return { entrants, pairs: Int32Array.from(pairs), winners, throws };
});

/**
 * Play the contests for throws of `left` dice, once the keeps' states are in `winners`.
 * @type {(contests: Contests, left: number, merits: number[]) => void}
 */
export function playContests({ entrants, pairs, winners, throws }, left, merits) {
  const { slotsUsed } = throws[left];
  for (let slot = entrants, next = 0; slot < slotsUsed; slot++, next += 2) {
    const a = winners[pairs[next]];
    const b = winners[pairs[next + 1]];
    winners[slot] = merits[b] > merits[a] ? b : a;
  }
}
