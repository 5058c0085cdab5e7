// Merging a backup into what is stored. A restore only adds, and stores everything or nothing.

import { hasPlay, withoutUnplayedGame } from "../game/evening.js";
import { allEvenings, memoryOfEvening, newEveningId } from "./ledger.js";
import { Memory, memoryNamed, safeguardStorage } from "./memory.js";
import { sittingsOnRecord } from "./record.js";

/**
 * @import {Backup} from "./backup.js"
 * @import {Tally} from "./record.js"
 */

const LONGEST_SITTING_MS = 6 * 60 * 60 * 1000;

/** @type {(a: Evening, b: Evening) => boolean} */
const haveSameTabAndRules = (a, b) =>
  a.tab === b.tab && JSON.stringify(a.rules) === JSON.stringify(b.rules);

/** @param {any} event */
const eventAsText = ({ players, me, dice, keep, score, order }) =>
  players ? JSON.stringify([players, me]) : `${dice} ${keep} ${score} ${order}`;

/**
 * Return whether `whole` is a copy of `part`, with or without more play at its end.
 * @type {(whole: Evening, part: Evening) => boolean}
 */
const containsEvening = (whole, part) =>
  whole.began === part.began &&
  haveSameTabAndRules(whole, part) &&
  withoutUnplayedGame(part.events).every(
    (event, index) => eventAsText(event) === eventAsText(whole.events[index] ?? {}),
  );

/**
 * Return whether `later` is the sitting `earlier` with more decisions in it. Sittings have no ids,
 * so this goes by their names, times and counts, and by what else they record.
 * @typedef {Tally & {activity?: object, losses?: number[]}} FullTally
 * @type {(later: FullTally, earlier: FullTally) => boolean}
 */
function continuesSitting(later, earlier) {
  const gap = Number(later.latest) - Number(earlier.latest);
  return (
    later.name === earlier.name &&
    gap > 0 &&
    gap < LONGEST_SITTING_MS &&
    later.right >= earlier.right &&
    later.decisions - later.right >= earlier.decisions - earlier.right &&
    later.decisions > earlier.decisions &&
    later.loss >= earlier.loss &&
    JSON.stringify(later.activity) === JSON.stringify(earlier.activity) &&
    (earlier.losses ?? []).every((loss, index) => loss === later.losses?.[index])
  );
}

/** @param {Tally} sitting */
const sittingKey = ({ name, latest, decisions, loss }) => [name, latest, decisions, loss].join();

/**
 * Merge two lists of sittings, the oldest first. Of a sitting that is in both, keep the longer copy.
 * @type {(here: Tally[], backedUp: Tally[]) => {merged: Tally[], added: number}}
 */
function mergeSittings(here, backedUp) {
  const [keysHere, keysBackedUp] = [here, backedUp].map((list) => new Set(list.map(sittingKey)));
  const onlyHere = here.filter((each) => !keysBackedUp.has(sittingKey(each)));
  const added = backedUp.filter(
    (each) =>
      !keysHere.has(sittingKey(each)) && !onlyHere.some((own) => continuesSitting(own, each)),
  );
  const replaced = onlyHere.filter((own) => added.some((each) => continuesSitting(each, own)));
  const merged = [...here.filter((own) => !replaced.includes(own)), ...added];
  return {
    merged: merged.sort((a, b) => Number(a.latest) - Number(b.latest)),
    added: added.length,
  };
}

/**
 * Store what a backup has and this browser lacks. Throw an Error for the user if it cannot be stored.
 * Return the numbers of evenings added, of evenings that gained games and of sittings added. Also
 * return the backup's evenings that conflict with the copy here, which are not stored.
 * @param {Backup} backup
 */
export function restoreBackup({ evenings, sittings }) {
  const here = allEvenings();
  /** @type {[Memory<any>, unknown][]} */
  const changes = [];
  const result = { added: 0, extended: 0, conflicts: /** @type {ListedEvening[]} */ ([]) };
  for (const { id, ...evening } of evenings) {
    if (!hasPlay(evening.events) || here.some((own) => containsEvening(own, evening))) continue;
    const own = memoryOfEvening(id).value;
    if (!own) {
      // A restored evening must not take the place of the one that is being played.
      const isDisplaced = here.some((each) => !each.ended && haveSameTabAndRules(each, evening));
      changes.push([memoryOfEvening(id), { ...evening, ended: evening.ended || isDisplaced }]);
      result.added++;
    } else if (containsEvening(evening, own)) {
      const kept = { stake: own.stake || evening.stake, ended: own.ended || evening.ended };
      changes.push([memoryOfEvening(id), { ...evening, ...kept }]);
      result.extended++;
    } else {
      result.conflicts.push({ ...evening, id });
    }
  }
  const { merged, added } = mergeSittings(sittingsOnRecord(), sittings);
  if (added) {
    const record = memoryNamed("record");
    changes.push([record, { shown: [], ...record.value, sittings: merged }]);
  }
  Memory.saveAll(changes);
  if (changes.length) safeguardStorage();
  return { ...result, sittings: added };
}

/**
 * Store conflicting evenings beside the copies that are here, as ended evenings with new ids.
 * @param {ListedEvening[]} conflicts
 */
export const restoreAsCopies = (conflicts) =>
  restoreBackup({
    evenings: conflicts.map((evening) => ({ ...evening, id: newEveningId(), ended: true })),
    sittings: [],
  });
