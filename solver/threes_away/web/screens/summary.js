// An evening added up: the balances, luck beside skill, and the log.

import { gamesIn, luckAndSkill, moverOf, standingsOf, verdictsOf } from "../game/evening.js";
import { IS_MATCH } from "../game/game.js";
import { logOf } from "../game/log.js";
import { linkTo, questionAbout } from "../game/question.js";
import { box, button, element, paragraph, textTable } from "./dom.js";
import { verdictText } from "./hand.js";
import { counted, GAME, rounded, settingText, signed } from "./words.js";

/** @import {Sitting} from "./sitting.js" */

const MISTAKES_SHOWN = 3;
const PLURAL = IS_MATCH ? "matches" : "games";
const PRIZES = IS_MATCH ? "Matches" : "Pots";

/** @param {Step[]} steps */
function saveLog(steps) {
  const href = URL.createObjectURL(new Blob([logOf(steps)], { type: "text/csv" }));
  const today = new Date().toLocaleDateString("sv"); // Sweden writes 2026-12-25
  element("a", { href, download: `threes-${today}.csv` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @type {(steps: Step[]) => Part[]} */
function standingsPart(steps) {
  const finished = gamesIn(steps).filter(({ game }) => game.winners.length);
  const ranked = [...standingsOf(finished)].sort(([, a], [, b]) => b.balance - a.balance);
  const rows = ranked.map(([name, { games, won, balance }]) => [
    name,
    `${rounded(won)} of ${games}`,
    ...(IS_MATCH ? [] : [signed(balance)]),
  ]);
  const isUnfinished = finished.length < gamesIn(steps).length;
  return [
    textTable([["Player", PRIZES, ...(IS_MATCH ? [] : ["Antes"])], ...rows]),
    isUnfinished && paragraph("small", `The last ${GAME} is unfinished, so it is left out.`),
  ];
}

/** @type {(steps: Step[], me: string) => Part[]} */
function luckPart(steps, me) {
  const { games, won, even, luck, loss, rest, verdicts } = luckAndSkill(steps, me);
  if (!verdicts.length) return [];
  const choices = verdicts.filter((verdict) => verdict.hadChoice);
  const right = choices.filter((verdict) => !verdict.made.loss).length;
  const gaveScores = steps.some((step) => "score" in step.event && moverOf(step) === me);
  const unseen = gaveScores ? "your turns with only a score, " : "";
  return [
    element("h3", {}, "Luck and skill"),
    paragraph(
      "",
      `${right} of your ${counted(choices.length, "choice")} ${right === 1 ? "was" : "were"} best play.`,
    ),
    textTable([
      ["", PRIZES],
      [`An even share of ${counted(games, GAME, PLURAL)}`, rounded(even)],
      ["The luck of your dice", signed(luck)],
      ["Your mistakes", signed(-loss)],
      [`Your seats, ${unseen}and the others' dice and play`, signed(rest)],
      ["You won", rounded(won)],
    ]),
  ];
}

/** @type {(steps: Step[], me: string) => Part[]} */
function mistakesPart(steps, me) {
  const mistakes = verdictsOf(steps, me).filter((verdict) => verdict.made.loss > 0);
  mistakes.sort((a, b) => b.made.loss - a.made.loss);
  const lines = mistakes.slice(0, MISTAKES_SHOWN).map((verdict) => {
    const where = `${settingText(verdict.setting)} ${counted(verdict.turn.points, "point")} aside.`;
    const link = element("a", { href: linkTo(questionAbout(verdict)) }, where);
    return paragraph("", link, " ", verdictText(verdict));
  });
  const unit = `A cost is in percentage points of chance: 100 pts is one ${IS_MATCH ? "match" : "pot"}.`;
  return lines.length
    ? [element("h3", {}, "Your costliest keeps"), ...lines, paragraph("small", unit)]
    : [];
}

/** @type {(sitting: Sitting, heading: string) => HTMLElement} */
export function summaryOf({ steps, last }, heading) {
  const hasThrows = steps.some(({ event }) => "keep" in event);
  return element(
    "section",
    { id: "summary" },
    element("h3", {}, heading),
    ...standingsPart(steps),
    ...luckPart(steps, last.me),
    ...mistakesPart(steps, last.me),
    box(
      "row",
      button("save-log", "Save the log", () => saveLog(steps)),
    ),
    paragraph(
      "small",
      hasThrows
        ? "threes review reads the log."
        : "With no throws in it, threes review has nothing to judge.",
    ),
  );
}

/**
 * What the Table and Play tabs show below a game in progress.
 * @type {(sitting: Sitting, ...more: Part[]) => Part[]}
 */
export function eveningFooter(sitting, ...more) {
  const isOver = sitting.last.game.winners.length > 0;
  return [
    isOver && summaryOf(sitting, "So far"),
    box(
      "row foot",
      ...more,
      button("end", "End the evening", () => sitting.commit({ ended: true })),
    ),
  ];
}
