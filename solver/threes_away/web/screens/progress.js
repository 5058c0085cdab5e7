// The Progress screen: whether the player has improved at one activity, and their costliest habit.

import { KIND_NAMES } from "../game/advice.js";
import { rulesInLinks, rulesOfLink, shortRulesText } from "../game/house_rules.js";
import { RULES } from "../game/rules.js";
import { habitGone, keepsIn, latestSittings, rankedKinds, trendIn } from "../game/trend.js";
import { total } from "../game/turn.js";
import { resetRecord, sittingsOnRecord } from "../stored/record.js";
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
import { capitalised, counted } from "./words.js";

/** @import {Tally} from "../stored/record.js" */

const SITTINGS_SHOWN = 12;
const KEEPS_COMPARED = 200; // more sittings are shown if those have fewer keeps
const SHORT_DATE = new Intl.DateTimeFormat("en-GB", { day: "numeric", month: "short" });
const TREND_SENTENCES = {
  better: "You are playing better than before",
  worse: "You are playing worse than before",
  perfect: "Your play is almost perfect",
  same: "You are playing about the same as before",
  unclear: "It is too early to tell whether you have improved",
};
const WHAT_COUNTS = "Make some keeps in Practice, in Play or in the Table's quiet mode.";

/** The activity chosen from the list. The choice lasts until the record changes. */
let chosenActivity = { label: "", sittings: /** @type {Tally[]} */ ([]) };

/** @type {(kinds: ReturnType<typeof rankedKinds>) => Part[]} */
function kindsTable(kinds) {
  if (!kinds.length) return [];
  const rows = kinds.map(({ kind, count, loss }) => [
    capitalised(KIND_NAMES[kind]),
    String(count),
    loss < 0.005 ? "<0.01" : loss.toFixed(2),
  ]);
  const [{ kind, count }] = kinds;
  return [
    element("h3", {}, `Your costliest ${count > 1 ? "habit" : "mistake"}: ${KIND_NAMES[kind]}`),
    textTable([["Mistake", "Times", "Wins lost"], ...rows]),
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
  const { rules, players, kind } = activity;
  const parts = [
    kind ? `Drill on ${KIND_NAMES[kind]}` : capitalised(tab),
    players && `${players} players`,
  ];
  const house = rules === "book" ? "" : ` (rules: ${shortRulesText(rulesOfLink(rules))})`;
  return parts.filter(Boolean).join(", ") + house;
}

/** @param {Tally[]} sittings All of one activity. */
function numbersPart(sittings) {
  const { lackedCard } = sittings[sittings.length - 1];
  const rival = lackedCard ? "Low average" : "Guide's card";
  const compared = sittings.map((each) =>
    each.lackedCard === lackedCard ? each : { ...each, cardLoss: null },
  );
  const rows = compared.map((tally) => [
    tally.latest === null ? "Earlier" : SHORT_DATE.format(tally.latest),
    `${tally.right} of ${tally.decisions}`,
    ...[tally.loss, tally.cardLoss].map((loss) => lossPerDecision(loss, tally)?.toFixed(2) ?? "–"),
  ]);
  return disclosure(
    "Each sitting",
    element("h3", {}, "Wins lost in 100 keeps"),
    sittings.length > 1 && sittings[0].activity && /** @type {Part} */ (lossChart(compared, rival)),
    box("scrolls", textTable([["Sitting", "Right", "You", rival], ...rows.reverse()])),
  );
}

/** @param {Tally[]} sittings */
const rightText = (sittings) =>
  `${total(sittings.map(({ right }) => right))} of ${counted(keepsIn(sittings), "keep")} right`;

/** @typedef {{heading: string, parts: Part[], kind?: MistakeKind}} ProgressReport */

/** @type {(sittings: Tally[], kind: MistakeKind) => ProgressReport} Say how the last drill went. */
function drillReport(sittings, kind) {
  const [last, before] = [sittings.slice(-1), sittings.slice(-2, -1)];
  const slips = last[0].kinds[kind]?.count ?? 0;
  const often = ["never", "once", "twice"][slips] ?? `${slips} times`;
  const text = slips ? `You made that mistake ${often}.` : `You ${often} made that mistake.`;
  const earlier = before.length ? ` The time before, you got ${rightText(before)}.` : "";
  return { heading: `You got ${rightText(last)}`, parts: [paragraph("", text + earlier)], kind };
}

/** @type {(sittings: Tally[]) => ProgressReport} Give the trend, and rank the recent mistakes. */
function habitsReport(sittings) {
  const [recent, gone] = [latestSittings(sittings), habitGone(sittings)];
  const kinds = rankedKinds(recent.map((each) => each.kinds));
  const news =
    gone &&
    `A habit has gone: ${KIND_NAMES[gone.kind]}. You have not done it in ${gone.since} keeps.`;
  return {
    heading: TREND_SENTENCES[trendIn(sittings.flatMap((each) => each.losses ?? []))],
    parts: [
      paragraph(
        "",
        `${recent.length < sittings.length ? "Lately" : "So far"}: ${rightText(recent)}.`,
      ),
      news && paragraph("", news),
      ...kindsTable(kinds),
    ],
    kind: kinds[0]?.kind,
  };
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

/** @type {(label: Part, report: ProgressReport, ...more: Part[]) => Scene} */
function progressFrame(label, { heading, parts, kind }, ...more) {
  const practise = kind
    ? mainButton(`Drill: ${KIND_NAMES[kind]}`, () => practiseKind(kind))
    : mainButton("Practise", () => practiseKind(null));
  return {
    body: [label, actionHeading(heading), ...parts, ...more],
    dock: [box("row", practise)],
    spoken: heading,
    phase: "progress",
  };
}

/** @returns {Scene} */
export function progressScene() {
  const sittings = sittingsOnRecord();
  if (!sittings.length) {
    const parts = [paragraph("", WHAT_COUNTS)];
    return progressFrame(null, { heading: "Nothing is on record yet", parts });
  }
  const [labels, label] = [sittings.map(activityLabel), activityToShow(sittings)];
  const alike = sittings.filter((_, index) => labels[index] === label);
  const shown = alike.slice(
    -Math.max(SITTINGS_SHOWN, latestSittings(alike, KEEPS_COMPARED).length),
  );
  const drilled = shown[0].activity?.kind;
  /** @type {[string, string][]} */
  const choices = [...new Set([...labels].reverse())].map((each) => [each, each]);
  /** @param {string} chosen */
  const choose = (chosen) => {
    chosenActivity = { label: chosen, sittings };
    redraw();
  };
  return progressFrame(
    choices.length > 1
      ? menu("activity", "Your progress in", choices, label, choose)
      : paragraph("status", label),
    drilled ? drillReport(shown, drilled) : habitsReport(shown),
    numbersPart(shown),
    box("row foot", button("reset", "Reset the record", askToReset)),
  );
}
