// The warning before a change of rules interrupts a game at the table.

import { areSameRules } from "../game/house_rules.js";
import { underRules } from "../game/rules.js";
import { resultsOfEvening } from "../game/totals.js";
import { OpenEvening } from "../stored/open_evening.js";
import { ownRules } from "../stored/preferences.js";
import { askFirst } from "./question_box.js";
import { capitalised, gameWord } from "./words.js";

/** Name tonight's unfinished game under the rules in force, as in "Game 3". Return "" if there is none. */
function unfinishedGameName() {
  const table = OpenEvening.inHand("table");
  if (!table || table.isLeftOver) return "";
  const isUnfinished = resultsOfEvening(table.steps).isUnfinished || table.evening.dice.length > 0;
  return isUnfinished ? `${capitalised(gameWord())} ${table.last.gameNumber}` : "";
}

/**
 * Call `change`, which makes `rules` the player's own. Ask first if a game would be left unfinished.
 * @type {(rules: Rules, change: () => void) => void}
 */
export function confirmRuleChange(rules, change) {
  const game = !areSameRules(rules, ownRules()) && underRules(ownRules(), unfinishedGameName);
  if (!game) return change();
  const lines = [
    "New rules start a new part of the evening. Nobody pays or wins in an unfinished game.",
    "You can finish it later by changing the rules back.",
  ];
  askFirst(`${game} at the table is not finished`, lines, ["yes", "Change the rules", change]);
}
