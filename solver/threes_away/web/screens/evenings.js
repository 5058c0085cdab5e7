// The list of every evening, and the frame around one evening's sheet, payments and summary.

import { areSameRules, rulesWith, shortRulesText } from "../game/house_rules.js";
import { peopleIn, seatingsIn } from "../game/people.js";
import { RULES } from "../game/rules.js";
import { allEvenings, memoryOfEvening, unendedEvenings } from "../stored/ledger.js";
import { OpenEvening } from "../stored/open_evening.js";
import { ownRules, setOwnRules } from "../stored/preferences.js";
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
import { counted, countedGames, dayText, gameWord, listed } from "./words.js";

export const EVENING_VIEWS = new Map([
  ["sheet", "Sheet"],
  ["settle", "Settle up"],
  ["summary", "Summary"],
]);

/** The evening whose log buttons are on show. */
let exporting = "";

/** @param {Evening} evening */
function eveningText({ tab, rules, events, ended }) {
  const begun = seatingsIn(events.slice(0, -1)).length;
  const games = countedGames(begun, Boolean(rules.rounds));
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
 * @param {OpenEvening} opened
 */
function playOnIn(opened) {
  const { tab } = opened.evening;
  for (const { id } of unendedEvenings(tab)) {
    if (id !== opened.id) OpenEvening.of(id)?.amend({ ended: true });
  }
  if (opened.evening.ended) opened.amend({ ended: false });
  if (!areSameRules(RULES, ownRules())) setOwnRules(RULES);
  navigate(`#view=${tab}`);
}

/** @param {OpenEvening} opened */
function leavingButtons(opened) {
  const { tab, ended } = opened.evening;
  const hasOwnRules = areSameRules(RULES, ownRules());
  const playOn = () => playOnIn(opened);
  if (!ended && hasOwnRules) return [mainButton(`Back to the ${gameWord()}`, playOn)];
  return [
    button("play-on", hasOwnRules ? "Play on" : "Play on, with its rules", playOn),
    mainButton("Done", () => navigate(`#view=${tab}`)),
  ];
}

/** @type {(id: string, view: string) => Work<Scene>} */
export function* eveningScene(id, view) {
  const opened = OpenEvening.of(id);
  if (!opened) return eveningsScene();
  const correction = view === "sheet" && correctionScene(opened);
  if (correction) return correction;
  const parts =
    view === "summary"
      ? [yield* summaryOf(opened, "The evening")]
      : (view === "sheet" ? sheetParts : settleParts)(opened);
  const hasHistory = view === "sheet" && (opened.hasChanges || opened.redoing());
  const history = hasHistory ? undoButtons(opened, opened.hasChanges && opened.undoing(null)) : [];
  return {
    body: explainingPoints([
      subTabs(
        "This evening",
        [...EVENING_VIEWS].map(([each, title]) => [each, title, addressOfEvening(each, id)]),
        view,
      ),
      actionHeading(dayText(opened.evening)),
      ...parts,
    ]),
    dock: [box("row", ...history, ...leavingButtons(opened))],
    spoken: EVENING_VIEWS.get(view),
    phase: view,
  };
}
