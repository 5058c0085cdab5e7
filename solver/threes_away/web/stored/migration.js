// Bringing in what version 1 stored: for each set of rules, two evenings of each tab and a count of
// practice answers. Nothing old is removed until all that replaces it is stored.

import { rulesOfLine } from "../game/house_rules.js";
import { withOneSpelling } from "../game/people.js";
import { underRules } from "../game/rules.js";
import { drillsMemory, soundDrills } from "./drill_memory.js";
import {
  memoryOfEvening,
  newEvening,
  newEveningId,
  soundEvening,
  stepsOfEvening,
} from "./ledger.js";
import { Memory, namesUnder } from "./memory.js";
import { addUndatedSitting } from "./record.js";

export function bringInVersion1() {
  for (const tab of /** @type {const} */ (["table", "play"])) {
    for (const line of namesUnder(tab)) bringInEvenings(tab, line);
  }
  for (const line of namesUnder("practice")) bringInPractice(line);
}

/** @type {(tab: Evening["tab"], line: string) => void} */
function bringInEvenings(tab, line) {
  const old = new Memory(`${tab}/${line}`, "evening", ({ evening, previous }) =>
    underRules(rulesOfLine(line), () =>
      [{ ...previous, ended: true }, evening]
        .map(({ events, ...rest }, place) => ({
          ...newEvening(tab, withOneSpelling(events)),
          ...rest,
          day: null,
          began: place,
        }))
        .filter(({ events }) => events.length > 0)
        .filter((each) => stepsOfEvening(soundEvening(each))),
    ),
  );
  if (!old.value) return;
  const memories = old.value.map(() => memoryOfEvening(newEveningId()));
  const stored = old.value.map((evening, place) => memories[place].save(evening));
  if (stored.every(Boolean)) old.forget();
  else for (const [place, memory] of memories.entries()) if (stored[place]) memory.forget();
}

/** @param {string} line */
function bringInPractice(line) {
  const old = new Memory(`practice/${line}`, "practice record", (stored) =>
    underRules(rulesOfLine(line), () => {
      const { asked, right, loss } = stored;
      if (![asked, right, loss].every(Number.isFinite)) throw new TypeError("not a record");
      return { drills: soundDrills(stored), tally: { decisions: asked, right, loss } };
    }),
  );
  if (!old.value) return;
  const { drills, tally } = old.value;
  underRules(rulesOfLine(line), () => {
    if (drillsMemory().save(drills) && addUndatedSitting(tally)) old.forget();
  });
}
