// The Progress screen: whether the player has improved at one activity, and their costliest habit.

import { rulesInLinks, rulesOfLink, shortRulesText } from "../game/house_rules.js";
import { nameOfHabit } from "../game/opponents.js";
import { RULES } from "../game/rules.js";
import { trendIn } from "../game/trend.js";
import { total } from "../game/turn.js";
import { resetRecord, sittingsOnRecord } from "../stored/record.js";
import { addressOf, navigate } from "./address.js";
import {
  actionHeading,
  box,
  button,
  disclosure,
  element,
  mainButton,
  menu,
  paragraph,
  textTable,
} from "./dom.js";
import { redraw } from "./frame.js";
import { lossChart, lossPerDecision } from "./loss_chart.js";
import { practiseKind } from "./practice.js";
import { askFirst } from "./question_box.js";
import { explainingPoints, KIND_NAMES } from "./verdicts.js";
import { capitalised, counted, listed, pointsText } from "./words.js";

/** @import {Tally} from "../stored/record.js" */

const SITTINGS_SHOWN = 12;
const SHORT_DATE = new Intl.DateTimeFormat("en-GB", { day: "numeric", month: "short" });
const TREND_SENTENCES = {
  better: "You are playing better than before",
  worse: "You are playing worse than before",
  unclear: "It is too early to tell whether you have improved",
};
const WHAT_COUNTS =
  "Progress counts your keeps in Practice, in Play and in the Table's quiet mode. It leaves out any that you made just after seeing the answer.";

/** The activity chosen from the list. The choice lasts until the record changes. */
let chosenActivity = { label: "", sittings: /** @type {Tally[]} */ ([]) };

/**
 * Add up each kind of mistake, and list them with the costliest first.
 * @param {Tally["kinds"][]} tallies
 */
const rankedKinds = (tallies) =>
  /** @type {MistakeKind[]} */ (Object.keys(KIND_NAMES))
    .map((kind) => ({
      kind,
      count: total(tallies.map((each) => each[kind]?.count ?? 0)),
      loss: total(tallies.map((each) => each[kind]?.loss ?? 0)),
    }))
    .filter(({ count }) => count > 0)
    .sort((a, b) => b.loss - a.loss);

/** @type {(kinds: ReturnType<typeof rankedKinds>) => Part[]} */
function kindsTable(kinds) {
  if (!kinds.length) return [];
  const rows = kinds.map(({ kind, count, loss }) => [
    capitalised(KIND_NAMES[kind]),
    String(count),
    pointsText(loss),
  ]);
  return [
    element("h3", {}, `Your costliest habit: ${KIND_NAMES[kinds[0].kind]}`),
    textTable([["Mistake", "Times", "Total cost"], ...rows]),
  ];
}

/**
 * Show what each kind of mistake has cost, with a button to practise the costliest.
 * @type {(tallies: Tally["kinds"][]) => Part[]}
 */
export function kindsPart(tallies) {
  const kinds = rankedKinds(tallies);
  const practise = () => practiseKind(kinds[0].kind);
  return [
    ...kindsTable(kinds),
    kinds.length > 0 && box("row", button("practise-kind", "Practise it", practise)),
  ];
}

/**
 * Name a sitting's activity. Sittings are compared only with others that have the same name.
 * @param {Tally} tally
 */
function activityLabel({ tab, activity }) {
  if (!activity) return "Older sittings";
  const { rules, players, opponents, kind } = activity;
  const names = opponents.map(nameOfHabit);
  const parts = [
    capitalised(tab) + (names.length ? ` against ${listed(names)}` : ""),
    kind && KIND_NAMES[kind],
    players && !names.length && `${players} players`,
  ];
  const house = rules === "book" ? "" : ` (rules: ${shortRulesText(rulesOfLink(rules))})`;
  return parts.filter(Boolean).join(", ") + house;
}

/** @param {Tally} tally */
function sittingRow(tally) {
  const { tab, latest, decisions, right, loss, cardLoss, lackedCard } = tally;
  const card = lossPerDecision(cardLoss, tally)?.toFixed(2) ?? "–";
  return [
    `${latest === null ? "Earlier" : SHORT_DATE.format(latest)}, ${capitalised(tab)}`,
    `${right} of ${decisions}`,
    Number(lossPerDecision(loss, tally)).toFixed(2),
    card + (lackedCard ? "*" : ""),
  ];
}

/** @param {Tally[]} sittings All of one activity. */
function numbersPart(sittings) {
  const meaning =
    "You and Card are the percentage points lost per keep, by you and by the Guide's card on the same throws. Lower is better.";
  const standIn = "* The Guide had no card, so this is play for the lowest average.";
  return disclosure(
    "Each sitting",
    paragraph("story", meaning),
    sittings.length > 1 && sittings[0].activity && /** @type {Part} */ (lossChart(sittings)),
    box(
      "scrolls",
      textTable([["Sitting", "Right", "You", "Card"], ...sittings.map(sittingRow).reverse()]),
    ),
    sittings.some((each) => each.lackedCard) && paragraph("small", standIn),
    paragraph("small", WHAT_COUNTS),
  );
}

/**
 * Return the activity to show: the one chosen, or else the latest, preferring the current rules.
 * @param {Tally[]} sittings
 */
function activityToShow(sittings) {
  if (chosenActivity.sittings === sittings) return chosenActivity.label;
  const current = sittings.filter(({ activity }) => activity?.rules === rulesInLinks(RULES));
  return activityLabel(current.at(-1) ?? sittings[sittings.length - 1]);
}

const askToReset = () =>
  askFirst(
    "Reset your record?",
    ["All of it will be deleted. Your evenings are kept."],
    ["yes", "Reset", resetRecord],
  );

/** @type {(heading: string, body: Part[], kind?: MistakeKind) => Scene} */
function progressFrame(heading, body, kind) {
  const practise = kind
    ? mainButton("Practise this habit", () => practiseKind(kind))
    : mainButton("Practise", () => navigate(addressOf("practice")));
  return {
    body: explainingPoints([actionHeading(heading), ...body]),
    dock: [box("row", practise)],
    spoken: heading,
    phase: "progress",
  };
}

/** @returns {Scene} */
export function progressScene() {
  const sittings = sittingsOnRecord();
  if (!sittings.length)
    return progressFrame("Nothing is on record yet", [paragraph("", WHAT_COUNTS)]);
  const [labels, label] = [sittings.map(activityLabel), activityToShow(sittings)];
  const shown = sittings.filter((_, index) => labels[index] === label).slice(-SITTINGS_SHOWN);
  const kinds = rankedKinds(shown.map((each) => each.kinds));
  const [right, decisions] = [
    shown.map((each) => each.right),
    shown.map((each) => each.decisions),
  ].map(total);
  /** @type {[string, string][]} */
  const choices = [...new Set([...labels].reverse())].map((each) => [each, each]);
  /** @param {string} chosen */
  const choose = (chosen) => {
    chosenActivity = { label: chosen, sittings };
    redraw();
  };
  const body = [
    paragraph("", `${label}: ${right} of ${counted(decisions, "keep")} right.`),
    ...kindsTable(kinds),
    numbersPart(shown),
    choices.length > 1 && menu("activity", "Show your progress in", choices, label, choose),
    box("row foot", button("reset", "Reset the record", askToReset)),
  ];
  const trend = trendIn(shown.flatMap((each) => each.losses ?? []));
  return progressFrame(TREND_SENTENCES[trend], body, kinds[0]?.kind);
}
