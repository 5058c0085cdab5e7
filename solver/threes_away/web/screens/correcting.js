// Putting a score on the sheet right, with any turns that the change calls for.

import { correctedGame, turnOf, turnsIn } from "../game/correction.js";
import { awaitsOrder, playerOf } from "../game/game.js";
import { isMatch } from "../game/rules.js";
import { range } from "../game/turn.js";
import { OpenEvening } from "../stored/open_evening.js";
import { resultText, scoreText, storyOf } from "./board.js";
import { box, button, paragraph } from "./dom.js";
import { redraw } from "./frame.js";
import { dropHalfSaid, orderPrompt, scorePrompt } from "./prompts.js";
import { askFirst } from "./question_box.js";
import { capitalised, gameWord, listed } from "./words.js";

/** @import {Correction, Turn} from "../game/correction.js" */

/** @type {{evening: Evening, before: Step[], turn: Turn, correction: Correction} | null} */
let correcting = null;

/** @type {(opened: OpenEvening, steps: Step[], turn: Turn) => void} `steps` are those of its game. */
export function beginCorrection({ evening }, before, turn) {
  correcting = { evening, before, turn, correction: { scores: [], orders: [] } };
  redraw();
}

export function dropCorrection() {
  correcting = null;
  dropHalfSaid();
}

/** @type {(names: string[], before: Turn[], after: Turn[], corrected: Turn) => string[]} */
function changedTurnsText(names, before, after, corrected) {
  return before.flatMap((turn) => {
    const now = turnOf(after, turn.round, turn.player);
    const whose = `${names[turn.player]}'s turn in round ${turn.round}`;
    if (turn.round > (after.at(-1)?.round ?? 0)) return [];
    if (!now) return [`${whose} is struck out.`];
    const throwsIn = (/** @type {Turn} */ { events }) =>
      events.filter((each) => "keep" in each).length;
    const isChanged = !turnOf([corrected], turn.round, turn.player) && now.outcome !== turn.outcome;
    const outcome = now.outcome === "bust" ? "is now bust" : `now counts, as ${now.outcome}`;
    return [
      ...(isChanged ? [`${whose} ${outcome}.`] : []),
      ...(throwsIn(now) < throwsIn(turn) ? [`${whose} loses throws that were tapped in.`] : []),
    ];
  });
}

/**
 * All that a correction alters, beyond its own score.
 * @type {(before: Step[], after: Step[], corrected: Turn) => string[]}
 */
function consequencesOf(before, after, corrected) {
  const [was, now] = [before[before.length - 1], after[after.length - 1]];
  const [oldTurns, newTurns] = [turnsIn(before), turnsIn(after)];
  const [oldRounds, newRounds] = [was.game.roundsBegun, now.game.roundsBegun];
  const struck = listed(range(newRounds + 1, oldRounds).map(String));
  const cause = now.game.winners.length ? "The game now ends" : "Play now stands";
  return [
    newRounds < oldRounds &&
      `${cause} in round ${newRounds}, so ${oldRounds - newRounds > 1 ? `rounds ${struck} are` : `round ${struck} is`} struck out.`,
    newRounds > oldRounds && `Round ${oldRounds} now has no winner, so play goes on.`,
    ...changedTurnsText(was.names, oldTurns, newTurns, corrected),
    resultText(was) !== resultText(now) &&
      `The result was "${resultText(was)}". It is now "${resultText(now)}".`,
    resultText(was) === resultText(now) &&
      was.game.pot !== now.game.pot &&
      `The pot is now ${now.game.pot}, not ${was.game.pot}.`,
  ].filter((line) => line !== false);
}

/** @type {(opened: OpenEvening, before: Step[], after: Step[]) => void} */
function applyCorrection(opened, before, after) {
  const [events, first] = [[...opened.evening.events], opened.steps.indexOf(before[0])];
  const isInHand = before.at(-1) === opened.last;
  const [was, now] = [before, after].map((steps) => steps[steps.length - 1].game);
  const isSameThrow = playerOf(was) === playerOf(now) && was.turn.left === now.turn.left;
  events.splice(first, before.length, ...after.map(({ event }) => event));
  dropCorrection();
  opened.change({ events, ...(isInHand && !isSameThrow && { dice: [], next: null }) });
}

/** @type {(opened: OpenEvening, correction: Correction) => void} */
function goOnCorrecting(opened, correction) {
  if (!correcting) return;
  const { before, turn } = correcting;
  const after = correctedGame(before, correction);
  // Only the game in hand may be left unfinished, or the money would not add up.
  if (!after[after.length - 1].game.winners.length && before.at(-1) !== opened.last) {
    correcting = { ...correcting, correction };
    return redraw();
  }
  const lines = consequencesOf(before, after, turn);
  dropCorrection();
  if (!lines.length) return applyCorrection(opened, before, after);
  const heading = `Change ${before[0].names[turn.player]}'s ${scoreText(turn)} to ${correction.scores[0].score}?`;
  askFirst(heading, lines, ["yes", "Change it", () => applyCorrection(opened, before, after)]);
}

/** @type {(opened: OpenEvening) => Scene | null} The question that a correction has come to, if any. */
export function correctionScene(opened) {
  if (correcting?.evening !== opened.evening) return null;
  const { before, turn, correction } = correcting;
  const isBegun = correction.scores.length > 0;
  const start = before.findIndex(({ event }) => event === turn.events[0]);
  const step = isBegun ? correctedGame(before, correction).slice(-1)[0] : before[start - 1];
  const [round, player] = [step.game.roundsBegun, playerOf(step.game)];
  /** @param {Partial<Correction>} more */
  const add = (more) => goOnCorrecting(opened, { ...correction, ...more });
  const prompt = awaitsOrder(step.game)
    ? orderPrompt(step, (order) => add({ orders: [...correction.orders, { round, order }] }))
    : scorePrompt(step, (score) =>
        add({ scores: [...correction.scores, { round, player, score }] }),
      );
  const where = `${capitalised(gameWord())} ${step.gameNumber}, round ${round}.`;
  const note = isBegun
    ? `With that score the ${gameWord()} is not over: ${storyOf([step]).join(" ")} Nothing changes until it is finished.`
    : `The sheet has ${scoreText(turn)}.${isMatch() ? "" : " Any later turn that was given as bust stays bust."}`;
  const cancel = () => {
    dropCorrection();
    redraw();
  };
  return {
    body: [paragraph("status", where), ...prompt.parts, paragraph("story", note)],
    dock: [prompt.pad, box("row", button("cancel", "Cancel", cancel), ...prompt.buttons)],
    spoken: `${where} ${prompt.spoken}`,
    phase: `${correction.scores.length} ${correction.orders.length} ${prompt.phase}`,
    onDigit: prompt.onDigit,
  };
}
