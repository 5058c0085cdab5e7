// An evening added up, as `threes review` adds up its log: the balances, and luck beside skill.

import { kindOfMistake } from "../game/advice.js";
import { finishedGamesIn, gamesIn, moverOf, standingsOf, verdictsOf } from "../game/evening.js";
import { linkTo, questionAbout } from "../game/question.js";
import { isMatch } from "../game/rules.js";
import { total } from "../game/turn.js";
import { OpenEvening } from "../stored/open_evening.js";
import { addressOfEvening, linkButton, navigate } from "./address.js";
import { box, button, element, paragraph, textTable } from "./dom.js";
import { kindsPart } from "./progress.js";
import { logButtons } from "./sharing.js";
import { verdictText } from "./verdicts.js";
import { counted, countedGames, gameWord, listed, rounded, settingText, signed } from "./words.js";

/** @import {Verdict} from "../game/advice.js" */

const MISTAKES_SHOWN = 3;

const prizesWord = () => (isMatch() ? "Matches" : "Pots");

/** @type {(steps: Step[]) => Part[]} */
function standingsPart(steps) {
  const over = finishedGamesIn(steps);
  const ranked = [...standingsOf(over)].sort(([, a], [, b]) => b.balance - a.balance);
  const rows = ranked.map(([name, { games, won, balance }]) => [
    name,
    `${rounded(won)} of ${games}`,
    ...(isMatch() ? [] : [signed(balance)]),
  ]);
  const unfinished = `The last ${gameWord()} is unfinished, so nobody has won or paid in it.`;
  return [
    rows.length > 0 &&
      textTable([["Player", prizesWord(), ...(isMatch() ? [] : ["Antes"])], ...rows]),
    over.length < gamesIn(steps).length && paragraph("small", unfinished),
  ];
}

/** @param {(Verdict & {isHinted: boolean})[]} verdicts */
function choicesText(verdicts) {
  const choices = verdicts.filter((verdict) => verdict.hadChoice);
  const right = choices.filter((verdict) => !verdict.made.loss).length;
  const helped = choices.filter((verdict) => verdict.isHinted).length;
  const text = `${right} of your ${counted(choices.length, "choice")} ${right === 1 ? "was" : "were"} best play.`;
  if (!helped) return text;
  return `${text} You made ${helped} after seeing the answer, which your progress does not count.`;
}

/** @type {(steps: Step[], me: string, verdicts: (Verdict & {isHinted: boolean})[]) => Part[]} */
function luckPart(steps, me, verdicts) {
  const games = finishedGamesIn(steps).filter(({ names }) => names.includes(me));
  // Each row is rounded first, so that the rows add up as they are shown.
  const [won, even, luck, loss] = [
    standingsOf(games).get(me)?.won ?? 0,
    total(games.map(({ names }) => 1 / names.length)),
    total(verdicts.map((verdict) => verdict.luck)),
    total(verdicts.map((verdict) => verdict.made.loss)),
  ].map((number) => Number(number.toFixed(2)));
  const last = steps[steps.length - 1];
  const own = steps.filter((step) => !("players" in step.event) && moverOf(step) === me);
  const isCutShort = !last.game.winners.length && own.at(-1)?.gameNumber === last.gameNumber;
  const causes = [
    "Your seats",
    own.some(({ event }) => "score" in event) && "your turns with only a score",
    isCutShort && `the unfinished ${gameWord()}`,
    "the others' dice and play",
  ];
  return [
    element("h3", {}, "Luck and skill"),
    paragraph("", choicesText(verdicts)),
    textTable([
      ["", prizesWord()],
      [`An even share of ${countedGames(games.length)}`, rounded(even)],
      ["The luck of your dice", signed(luck)],
      ["Your mistakes", signed(-loss)],
      [listed(causes.filter((cause) => cause !== false)), signed(won - even - luck + loss)],
      ["You won", rounded(won)],
    ]),
  ];
}

/** @type {(verdicts: Verdict[]) => Part[]} */
function mistakesPart(verdicts) {
  const mistakes = verdicts.filter((verdict) => verdict.made.loss > 0);
  if (!mistakes.length) return [];
  mistakes.sort((a, b) => b.made.loss - a.made.loss);
  const lines = mistakes.slice(0, MISTAKES_SHOWN).map((verdict) => {
    const where = `${settingText(verdict.setting)} ${counted(verdict.turn.points, "point")} aside.`;
    const link = element("a", { href: linkTo(questionAbout(verdict)) }, where);
    return paragraph("", link, " ", verdictText(verdict));
  });
  const each = mistakes.map(({ made, best }) => ({
    [kindOfMistake(made, best)]: { count: 1, loss: made.loss },
  }));
  return [...kindsPart(each), element("h3", {}, "Your costliest keeps"), ...lines];
}

/** @type {(opened: OpenEvening, heading: string) => Work<HTMLElement>} */
export function* summaryOf({ id, steps, last: { me } }, heading) {
  const verdicts = yield* verdictsOf(steps, me);
  return element(
    "section",
    { id: "summary" },
    element("h3", {}, heading),
    ...standingsPart(steps),
    ...(me !== null && verdicts.length ? luckPart(steps, me, verdicts) : []),
    ...mistakesPart(verdicts),
    logButtons(id),
  );
}

/**
 * What the Table and Play tabs show below a game in progress.
 * @type {(opened: OpenEvening) => Work<Part[]>}
 */
export function* eveningFooter(opened) {
  const end = () => {
    if (opened.amend({ ended: true })) navigate(addressOfEvening("summary", opened.id));
    else opened.commit({});
  };
  return [
    opened.last.game.winners.length > 0 && (yield* summaryOf(opened, "So far")),
    box(
      "row foot",
      linkButton("to-evenings", "All evenings", "#view=evenings"),
      button("end", "End the evening", end),
    ),
  ];
}

/** @type {(opened: OpenEvening, undo: (() => void) | false) => Part[]} */
export function undoButtons(opened, undo) {
  const redo = opened.redoing();
  return [button("undo", "Undo", undo), redo && button("redo", "Redo", redo)];
}
