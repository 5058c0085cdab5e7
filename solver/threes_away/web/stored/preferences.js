// The player's own settings: the look, their rules, and the numbers that took long to solve.

import { DATA } from "../data.js";
import { changesIn, playAlike, rulesInLinks, rulesWith } from "../game/house_rules.js";
import { RULES, remembered } from "../game/rules.js";
import { useKnownSeats } from "../solve/pot.js";
import { hardWon } from "../solve/work.js";
import { Memory } from "./memory.js";

/**
 * @typedef {object} Look
 * @property {string | null} theme
 * @property {string} view
 * @property {number | null} players In the Advise tab.
 * @property {string} match A link to the Advise tab's turn of a match.
 */

/** @type {Look} */
const FIRST_LOOK = { theme: null, view: "advise", players: null, match: "" };
const lookMemory = new Memory("look", "theme and tab", (stored) => ({ ...FIRST_LOOK, ...stored }));

/** @returns {Look} */
export const look = () => lookMemory.value ?? FIRST_LOOK;

/** @param {Partial<Look>} change */
export function setLook(change) {
  const next = { ...look(), ...change };
  if (JSON.stringify(next) !== JSON.stringify(look())) lookMemory.save(next);
}

// Two pages on one host may be for two groups, so each address has its own choice.
const rulesMemory = new Memory(
  `rules${location.pathname.replace(/index\.html$/, "")}`,
  "choice of rules",
  ({ rules }) => ({ rules: changesIn(rulesWith(rules)) }),
);

export const ownRules = () => rulesWith(rulesMemory.value?.rules ?? changesIn(DATA.rules));

/** @param {Rules} rules */
export const setOwnRules = (rules) => rulesMemory.save({ rules: changesIn(rules) });

const SOLVED_REVISION = 1; // raise it with any change to what solve/ finds
const RULE_SETS_KEPT = 4;
const MOST_TO_KEEP = 100_000; // characters, under rules that are not in force. The evenings need the room.

/** @type {Memory<{revision: number, found: [string, [string, unknown][]][]}>} */
const solvedMemory = new Memory("solved", "solution", ({ revision, found }) => ({
  revision,
  found: revision === SOLVED_REVISION ? [...new Map(found)] : [],
}));

const storedSolution = () => new Map(solvedMemory.value?.found).get(rulesInLinks(RULES)) ?? [];

/** Hand the solver what is already known under the rules in force. */
export const recallSolved = remembered(() => {
  for (const [name, found] of storedSolution()) hardWon().set(name, found);
  if (playAlike(RULES, DATA.book, "win")) useKnownSeats(DATA.book_seats);
});

export function storeSolved() {
  if (hardWon().size <= storedSolution().length) return;
  const others = (solvedMemory.value?.found ?? []).filter(
    ([name, found]) => name !== rulesInLinks(RULES) && JSON.stringify(found).length <= MOST_TO_KEEP,
  );
  solvedMemory.save({
    revision: SOLVED_REVISION,
    found: [[rulesInLinks(RULES), [...hardWon()]], ...others.slice(0, RULE_SETS_KEPT - 1)],
  });
}
