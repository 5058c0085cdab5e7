// The Table tab: follow a real evening, advising on your own turns.

import { isForced, movesOf } from "../game/advice.js";
import { dueAfter, endsTurn, lastTurnIn, stepAfter, verdictsOf } from "../game/evening.js";
import { awaitsOrder, drillOf, settingOf } from "../game/game.js";
import { solving } from "../solve/solved.js";
import { finished } from "../solve/work.js";
import { OpenEvening } from "../stored/open_evening.js";
import { keepEvent, recordKeep } from "../stored/record.js";
import { addressOfEvening, linkButton } from "./address.js";
import { boardOf, statusText, storyOf } from "./board.js";
import { box, button, mainButton, paragraph } from "./dom.js";
import { redraw } from "./frame.js";
import { Hand } from "./hand.js";
import { asking, dropHalfSaid, orderPrompt, scorePrompt } from "./prompts.js";
import {
  changePlayers,
  newEveningScene,
  nextSeating,
  playersScene,
  quietSwitch,
} from "./seating.js";
import { eveningFooter, undoButtons } from "./summary.js";
import { explainingPoints, verdictLine } from "./verdicts.js";
import { facingText, gameWord, goalText, listed } from "./words.js";

/** @import {Prompt} from "./prompts.js" */

/** The step after which the owner chose to give only their score. */
let givesScoreAfter = /** @type {Step | null} */ (null);

/**
 * A keep, and the next throw so far. A throw that leaves nothing to decide is kept at once.
 * @type {(table: OpenEvening, keep: Faces | null, dice: Faces, fingering?: Fingering) => void}
 */
function takeThrow(table, keep, dice, fingering = {}) {
  const steps = [table.last];
  /** @type {(dice: Faces, keep: Faces) => void} */
  const addKeep = (dice, keep) => {
    const last = steps[steps.length - 1];
    steps.push(stepAfter(last, keepEvent(drillOf(last.game, dice), keep)));
  };
  if (keep) addKeep(table.evening.dice, keep);
  const { game } = steps[steps.length - 1];
  const moves = dice.length === game.turn.left ? movesOf(drillOf(game, dice)) : [];
  if (isForced(moves)) addKeep(dice, moves[0].keep);
  const taken = steps.slice(1);
  if (!taken.length) return table.change({ dice, fingering });
  if (endsTurn(taken[taken.length - 1])) {
    const verdicts = finished(verdictsOf(lastTurnIn([...table.steps, ...taken]), table.last.me));
    for (const verdict of verdicts) if (!verdict.isHinted) recordKeep(verdict, "table", table.id);
  }
  table.add(
    taken.map(({ event }) => event),
    isForced(moves) ? [] : dice,
  );
}

/** @type {(table: OpenEvening) => Partial<Progress> | null} The evening less its last die or event. */
function oneStepBack({ evening: { dice, events, next }, last: { event } }) {
  if (next) return {};
  if (dice.length) return { dice: dice.slice(0, -1) };
  if (events.length === 1) return null;
  return { events: events.slice(0, -1), dice: "dice" in event ? event.dice : [] };
}

/** @param {OpenEvening} table */
function undoAtTable(table) {
  const undo = table.undoing(oneStepBack(table));
  return () => {
    const wasHalfSaid = dropHalfSaid() || givesScoreAfter === table.last;
    givesScoreAfter = null;
    if (undo && !wasHalfSaid) undo();
    else redraw();
  };
}

/** @type {(table: OpenEvening) => Work<Prompt>} */
function* ownTurnPrompt(table) {
  const [{ game }, { dice, quiet, fingering }] = [table.last, table.evening];
  const setting = settingOf(game);
  yield* solving(setting);
  const hand = new Hand(drillOf(game, dice), {
    advising: !quiet,
    fingering,
    onFingering: (fingering) => table.change({ fingering }),
    onDice: (dice, fingering) => takeThrow(table, null, dice, fingering),
    onKeep: ({ keep }, nextDice) => takeThrow(table, keep, nextDice),
  });
  const isUnthrown = !game.turn.kept.length && !game.turn.skipped && !dice.length;
  const giveScore = () => {
    givesScoreAfter = table.last;
    redraw();
  };
  return {
    parts: [hand.felt(), hand.answer(), hand.keeps(), paragraph("small goal", goalText(setting))],
    pad: hand.pad(),
    buttons: [
      isUnthrown
        ? button("own-score", "Give just my score", giveScore)
        : mainButton(hand.acceptLabel, hand.move && (() => hand.keep())),
    ],
    spoken: hand.isPartlyIn
      ? ""
      : `Your turn, in seat ${setting.seat} of ${setting.players}. ${hand.spoken}`,
    phase: hand.phase,
    onDigit: hand.onDigit,
  };
}

/** @type {(table: OpenEvening) => Prompt} */
function gameOverPrompt(table) {
  const seating = nextSeating(table);
  const [first] = seating.players;
  const who = first === seating.me ? "You throw" : `${first} throws`;
  const order = table.evening.next && paragraph("", `The order is ${listed(seating.players)}.`);
  return {
    ...asking(`${who} first in the next ${gameWord()}`, order),
    buttons: [mainButton(`Next ${gameWord()}`, () => table.add([seating]))],
  };
}

/** @type {(table: OpenEvening) => Work<Prompt>} */
function* tablePrompt(table) {
  const { last } = table;
  if (awaitsOrder(last.game)) return orderPrompt(last, (order) => table.add([{ order }]));
  if (dueAfter(last) === null) return gameOverPrompt(table);
  const hasThrown = "keep" in last.event && !endsTurn(last);
  if (hasThrown || (dueAfter(last) === last.me && givesScoreAfter !== last)) {
    return yield* ownTurnPrompt(table);
  }
  return scorePrompt(last, (score) => table.add([{ score }]));
}

/**
 * The verdicts on a turn of the owner's that has just ended.
 * @type {(table: OpenEvening) => Work<HTMLElement[]>}
 */
function* verdictsOnLastTurn({ steps, last, evening }) {
  if (!endsTurn(last)) return [];
  const verdicts = yield* verdictsOf(lastTurnIn(steps), last.me);
  return verdicts
    .filter((verdict) => (evening.quiet ? verdict.hadChoice : verdict.made.loss > 0))
    .map(verdictLine);
}

/** @returns {Work<Scene>} */
export function* tableScene() {
  const table = OpenEvening.inHand("table");
  if (!table) return newEveningScene();
  const form = playersScene(table);
  if (form) return form;
  const [prompt, verdicts] = [yield* tablePrompt(table), yield* verdictsOnLastTurn(table)];
  const story = storyOf([table.last]).join(" ");
  const news = [story, ...verdicts.map((line) => line.textContent), statusText(table.last)];
  const { quiet } = table.evening;
  const tools = [
    button("reseat", "Players", () => changePlayers(table)),
    linkButton("to-sheet", "Sheet", addressOfEvening("sheet", table.id)),
    linkButton("to-settle", "Settle up", addressOfEvening("settle", table.id)),
  ];
  const isOver = table.last.game.winners.length > 0;
  return {
    body: explainingPoints([
      ...boardOf(table),
      story && paragraph("story", story),
      ...verdicts,
      ...prompt.parts,
      !isOver && box("row foot", ...tools),
      ...(yield* eveningFooter(table)),
      table.last.me !== null && quietSwitch(quiet, () => table.commit({ quiet: !quiet })),
    ]),
    dock: [
      prompt.pad,
      isOver && box("row tools", ...tools),
      box("row", ...undoButtons(table, undoAtTable(table)), ...prompt.buttons),
    ],
    facing: isOver ? "" : facingText(settingOf(table.last.game)),
    spoken: prompt.spoken && [...news, prompt.spoken].join(" "),
    phase: `${table.steps.length} ${givesScoreAfter === table.last} ${prompt.phase}`,
    onDigit: prompt.onDigit,
  };
}
