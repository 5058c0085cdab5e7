// The list of every evening, and the frame around one evening's sheet, payments and summary.

import { areSameRules, rulesWith, shortRulesText } from "../game/house_rules.js";
import { peopleIn } from "../game/people.js";
import { RULES } from "../game/rules.js";
import { allEvenings, memoryOfEvening, openEvenings } from "../stored/ledger.js";
import { ownRules, setOwnRules } from "../stored/preferences.js";
import { Sitting } from "../stored/sitting.js";
import { addressOfEvening, linkButton, navigate, subTabs } from "./address.js";
import { correctionScene } from "./correcting.js";
import { actionHeading, bold, box, button, element, mainButton, paragraph } from "./dom.js";
import { redraw } from "./frame.js";
import { askFirst } from "./question_box.js";
import { settleParts } from "./settle.js";
import { logButtons } from "./sharing.js";
import { sheetParts } from "./sheet.js";
import { summaryOf, undoButtons } from "./summary.js";
import { explainingPoints } from "./verdicts.js";
import { counted, dayText, gameWord, listed } from "./words.js";

export const EVENING_VIEWS = new Map([
  ["sheet", "Sheet"],
  ["settle", "Settle up"],
  ["summary", "Summary"],
]);

/** The evening whose log buttons are on show. */
let exporting = "";

/** @param {Evening} evening */
function eveningText({ tab, rules, events, ended }) {
  const begun = events.slice(0, -1).filter((event) => "players" in event).length;
  const games = rules.rounds ? counted(begun, "match", "matches") : counted(begun, "game");
  const who = tab === "play" ? "Against the page" : listed(peopleIn(events));
  return `${who}. ${games}${ended ? "" : " so far"}. Rules: ${shortRulesText(rulesWith(rules))}.`;
}

/** @param {Evening & {id: string}} evening */
function eveningRow(evening) {
  const { id } = evening;
  const remove = () =>
    askFirst(
      "Delete this evening?",
      [`${dayText(evening)}. ${eveningText(evening)}`, "It cannot be brought back."],
      ["yes", "Delete", () => memoryOfEvening(id).forget()],
    );
  const showExports = () => {
    exporting = exporting === id ? "" : id;
    redraw();
  };
  return element(
    "li",
    {},
    bold(dayText(evening)),
    paragraph("story", eveningText(evening)),
    box(
      "row",
      linkButton(`open-${id}`, "Open", addressOfEvening("sheet", id)),
      button(`export-${id}`, "Export", showExports, { "aria-expanded": exporting === id }),
      button(`delete-${id}`, "Delete", remove),
    ),
    exporting === id && logButtons(id),
  );
}

/** @returns {Scene} */
export function eveningsScene() {
  const evenings = allEvenings();
  const heading = evenings.length ? counted(evenings.length, "evening") : "No evenings yet";
  return {
    body: [
      actionHeading(heading),
      element("ol", { className: "evenings" }, ...evenings.map(eveningRow)),
    ],
    dock: [
      box(
        "row",
        mainButton("Back to the table", () => navigate("#view=table")),
      ),
    ],
    spoken: heading,
  };
}

/**
 * For the start of a new evening: a word on the last one, and the way to it and to the others.
 * @type {(tab: Evening["tab"]) => Part[]}
 */
export function lastEveningPart(tab) {
  const evenings = allEvenings();
  const last = evenings.find((each) => each.tab === tab);
  const open = last && linkButton("to-last", "Open it", addressOfEvening("sheet", last.id));
  const state = last?.ended ? "is kept" : "is still open, under other rules";
  return [
    last && paragraph("story", `The last evening ${state}. ${dayText(last)}. ${eveningText(last)}`),
    evenings.length > 0 &&
      box("row", open, linkButton("to-evenings", "All evenings", "#view=evenings")),
  ];
}

/**
 * Make an evening the one in hand, and its rules the player's own.
 * @param {Sitting} sitting
 */
function playOnIn(sitting) {
  const { tab } = sitting.evening;
  for (const { id } of openEvenings(tab)) {
    if (id !== sitting.id) Sitting.opened(id)?.amend({ ended: true });
  }
  if (sitting.evening.ended) sitting.amend({ ended: false });
  if (!areSameRules(RULES, ownRules())) setOwnRules(RULES);
  navigate(`#view=${tab}`);
}

/** @param {Sitting} sitting */
function leavingButtons(sitting) {
  const { tab, ended } = sitting.evening;
  const hasOwnRules = areSameRules(RULES, ownRules());
  const playOn = () => playOnIn(sitting);
  if (!ended && hasOwnRules) return [mainButton(`Back to the ${gameWord()}`, playOn)];
  return [
    button("play-on", hasOwnRules ? "Play on" : "Play on, with its rules", playOn),
    mainButton("Done", () => navigate(`#view=${tab}`)),
  ];
}

/** @type {(id: string, view: string) => Work<Scene>} */
export function* eveningScene(id, view) {
  const sitting = Sitting.opened(id);
  if (!sitting) return eveningsScene();
  const correction = view === "sheet" && correctionScene(sitting);
  if (correction) return correction;
  const parts =
    view === "summary"
      ? [yield* summaryOf(sitting, "The evening")]
      : (view === "sheet" ? sheetParts : settleParts)(sitting);
  const hasHistory = view === "sheet" && (sitting.hasChanges || sitting.redoing());
  const history = hasHistory
    ? undoButtons(sitting, sitting.hasChanges && sitting.undoing(null))
    : [];
  return {
    body: explainingPoints([
      subTabs(
        "This evening",
        [...EVENING_VIEWS].map(([each, title]) => [each, title, addressOfEvening(each, id)]),
        view,
      ),
      actionHeading(dayText(sitting.evening)),
      ...parts,
    ]),
    dock: [box("row", ...history, ...leavingButtons(sitting))],
    spoken: EVENING_VIEWS.get(view),
    phase: view,
  };
}
