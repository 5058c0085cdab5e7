// The coach's screen: the loss for each decision by sitting, and the kinds of mistake.

import { DATA } from "../data.js";
import { playAlike, shortRulesText } from "../game/house_rules.js";
import { RULES } from "../game/rules.js";
import { total } from "../game/turn.js";
import { resetRecord, sittingsOnRecord } from "../stored/record.js";
import { addressOf, navigate } from "./address.js";
import { actionHeading, box, button, element, mainButton, paragraph, textTable } from "./dom.js";
import { practiseKind } from "./practice.js";
import { askFirst } from "./question_box.js";
import { explainingPoints, KIND_NAMES } from "./verdicts.js";
import { capitalised, counted, pointsText } from "./words.js";

/** @import {Tally} from "../stored/record.js" */

const SITTINGS_SHOWN = 12;
const SHORT_DATE = new Intl.DateTimeFormat("en-GB", { day: "numeric", month: "short" });

/**
 * What each kind of mistake has cost, and an offer to practise the worst.
 * @type {(tallies: Tally["kinds"][]) => Part[]}
 */
export function kindsPart(tallies) {
  const kinds = /** @type {MistakeKind[]} */ (Object.keys(KIND_NAMES))
    .map((kind) => ({
      kind,
      count: total(tallies.map((each) => each[kind]?.count ?? 0)),
      loss: total(tallies.map((each) => each[kind]?.loss ?? 0)),
    }))
    .filter(({ count }) => count > 0)
    .sort((a, b) => b.loss - a.loss);
  if (!kinds.length) return [];
  const worst = kinds[0].kind;
  const rows = kinds.map(({ kind, count, loss }) => [
    capitalised(KIND_NAMES[kind]),
    String(count),
    pointsText(loss),
  ]);
  return [
    element("h3", {}, `Your costliest habit: ${KIND_NAMES[worst]}`),
    textTable([["Mistake", "Times", "Cost"], ...rows]),
    box(
      "row",
      button("practise-kind", "Practise it", () => practiseKind(worst)),
    ),
  ];
}

/** @type {(tag: string, attributes: Record<string, string | number>, ...children: (Node | string)[]) => Element} */
function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/** @type {(loss: number | null, tally: Tally) => number | null} In percentage points. */
const lossForEach = (loss, { decisions }) => (loss === null ? null : (100 * loss) / decisions);

/** @param {Tally[]} sittings */
function trendOf(sittings) {
  const [left, right, top, bottom] = [42, 310, 12, 96];
  const own = sittings.map((each) => lossForEach(each.loss, each));
  const card = sittings.map((each) => lossForEach(each.cardLoss, each));
  const most = Math.ceil(Math.max(1, ...[...own, ...card].map(Number)));
  /** @param {number} loss */
  const heightOf = (loss) => bottom - ((bottom - top) * loss) / most;
  /** @type {(losses: (number | null)[], className: string) => Element} */
  function line(losses, className) {
    const points = losses.flatMap((loss, place) =>
      loss === null
        ? []
        : [[left + ((right - left) * (place + 0.5)) / losses.length, heightOf(loss)]],
    );
    const dots = points.map(([cx, cy]) => shape("circle", { cx, cy, r: 3.5 }));
    return shape(
      "g",
      { class: className },
      shape("polyline", { points: points.join(" ") }),
      ...dots,
    );
  }
  const scale = [0, most].flatMap((loss) => [
    shape("line", { x1: left, x2: right, y1: heightOf(loss), y2: heightOf(loss) }),
    shape("text", { x: left - 5, y: heightOf(loss) + 4, "text-anchor": "end" }, `${loss} pts`),
  ]);
  const label = "The loss for each decision, by sitting. The table below has the numbers.";
  return shape(
    "svg",
    { id: "trend", viewBox: "0 0 320 118", role: "img", "aria-label": label },
    ...scale,
    shape("text", { x: left, y: 113 }, "earlier"),
    shape("text", { x: right, y: 113, "text-anchor": "end" }, "latest"),
    shape("text", { x: 135, y: 113, class: "own" }, "● you"),
    shape("text", { x: 175, y: 113, class: "card" }, "○ the card"),
    line(card, "card"),
    line(own, "own"),
  );
}

/** @param {Tally} tally */
function sittingRow(tally) {
  const { tab, latest, decisions, right, loss, cardLoss, lackedCard } = tally;
  const card = lossForEach(cardLoss, tally)?.toFixed(2) ?? "–";
  return [
    `${latest === null ? "Earlier" : SHORT_DATE.format(latest)}, ${capitalised(tab)}`,
    `${right} of ${decisions}`,
    Number(lossForEach(loss, tally)).toFixed(2),
    card + (lackedCard ? "*" : ""),
  ];
}

/** @type {(sittings: Tally[]) => Part[]} */
function recordParts(sittings) {
  const shown = sittings.slice(-SITTINGS_SHOWN);
  const madeFor = playAlike(RULES, DATA.rules, "win")
    ? ""
    : ` It was made for other rules (${shortRulesText(DATA.rules)}).`;
  const standIn =
    "* Where the Guide has no card, as in a match, this is play for the lowest average.";
  const reset = () =>
    askFirst(
      "Reset your record?",
      [
        `All ${counted(sittings.length, "sitting")} of it will be forgotten. Your evenings are kept.`,
      ],
      ["yes", "Reset", resetRecord],
    );
  return [
    paragraph(
      "story",
      `Your loss for each decision: lower is better. The Guide's card, on the same throws, is the standard to reach.${madeFor}`,
    ),
    trendOf(shown),
    textTable([["Sitting", "Best", "You", "Card"], ...shown.map(sittingRow).reverse()]),
    shown.some((each) => each.lackedCard) && paragraph("small", standIn),
    ...kindsPart(shown.map((each) => each.kinds)),
    box("row foot", button("reset", "Reset the record", reset)),
  ];
}

/** @returns {Scene} */
export function progressScene() {
  const sittings = sittingsOnRecord();
  const counts =
    "It counts your own choices in Practice, Play and a quiet Table, but none made with a hint or just after seeing the answer.";
  return {
    body: explainingPoints([
      actionHeading(sittings.length ? "Your progress" : "Nothing is on record yet"),
      ...(sittings.length ? recordParts(sittings) : []),
      paragraph("small", counts),
    ]),
    dock: [
      box(
        "row",
        mainButton("Practise", () => navigate(addressOf("practice"))),
      ),
    ],
    spoken: "Your progress",
    phase: "progress",
  };
}
