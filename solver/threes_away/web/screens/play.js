// The Play tab: whole games against the page's own players, with a tutor.

import { verdictOn } from "../game/advice.js";
import { dueAfter, moverOf, stepAfter, verdictsOf } from "../game/evening.js";
import { awaitsOrder, drillOf, settingOf, settlementOf } from "../game/game.js";
import { MOST_PLAYERS } from "../game/house_rules.js";
import { HABITS, keepOf, shuffled, thrownDice } from "../game/opponents.js";
import { solving } from "../solve/solved.js";
import { allEvenings } from "../stored/ledger.js";
import { OpenEvening } from "../stored/open_evening.js";
import { keepEvent, recordKeep } from "../stored/record.js";
import { addressOf, addressOfEvening, linkButton } from "./address.js";
import { boardOf, statusText, storyOf } from "./board.js";
import { actionHeading, box, button, checkbox, mainButton, menu, paragraph } from "./dom.js";
import { lastEveningPart } from "./evenings.js";
import { redraw } from "./frame.js";
import { Hand } from "./hand.js";
import { asking } from "./prompts.js";
import { nextSeating } from "./seating.js";
import { eveningFooter, undoButtons } from "./summary.js";
import { explainingPoints, verdictLine } from "./verdicts.js";
import { facingText, gameWord, goalText } from "./words.js";

/** @type {{habits: Habit[], quiet: boolean} | null} The choices for an evening not yet begun. */
let lineUp = null;

/**
 * Let the opponents play, until the player has a throw in hand or the game is won.
 * @type {(play: OpenEvening) => Work<void>}
 */
function* playOn(play) {
  const [habits, events] = [new Map(play.evening.opponents), [...play.evening.events]];
  let [{ last }, { dice }] = [play, play.evening];
  while (!last.game.winners.length && !dice.length) {
    const { game } = last;
    const habit = habits.get(dueAfter(last) ?? "");
    if (awaitsOrder(game)) {
      events.push({ order: shuffled(settlementOf(game).playingOn) });
    } else if (habit) {
      const drill = drillOf(game, thrownDice(game.turn.left));
      if (habit === "perfect") yield* solving(drill.setting);
      events.push({ dice: drill.dice, keep: keepOf(habit, drill) });
    } else {
      dice = thrownDice(game.turn.left);
      break;
    }
    last = stepAfter(last, events[events.length - 1]);
  }
  if (last !== play.last || dice !== play.evening.dice) play.amend({ events, dice });
}

/** @param {OpenEvening} play The place of the player's last step: a keep, or starting a game. */
function lastOwnStep({ steps }) {
  const isOwn = (/** @type {Step} */ step) =>
    "players" in step.event || ("keep" in step.event && moverOf(step) === step.me);
  return steps.map(isOwn).lastIndexOf(true);
}

/** @type {(play: OpenEvening) => Partial<Progress> | null} */
function beforeLastOwnStep(play) {
  const [place, { events }] = [lastOwnStep(play), play.evening];
  const event = events[place];
  return place ? { events: events.slice(0, place), dice: "dice" in event ? event.dice : [] } : null;
}

/** @param {{habits: Habit[], quiet: boolean}} chosen */
function startPlaying({ habits, quiet }) {
  /** @type {[string, Habit][]} */
  const opponents = habits.map((habit, place) => {
    const [kind] = (new Map(HABITS).get(habit) ?? habit).split(":");
    const isOnlyOne = habits.indexOf(habit) === habits.lastIndexOf(habit);
    return [isOnlyOne ? kind : `${kind} ${place + 1}`, habit];
  });
  const players = ["You", ...opponents.map(([name]) => name)];
  OpenEvening.begin("play", { players, me: "You" }, { opponents, quiet });
  lineUp = null;
  redraw();
}

/** @type {(quiet: boolean, onFlip: () => void) => HTMLElement} */
const tutorSwitch = (quiet, onFlip) =>
  checkbox("tutor", "Tutor: a verdict after each keep", !quiet, onFlip);

/** @returns {Scene} */
function lineUpScene() {
  const { opponents, quiet = false } = allEvenings().find(({ tab }) => tab === "play") ?? {};
  const chosen = lineUp ?? {
    habits: opponents?.map(([, habit]) => habit) ?? ["twos", "book"],
    quiet,
  };
  const { habits } = chosen;
  /** @param {Partial<typeof chosen>} change */
  const choose = (change) => {
    lineUp = { ...chosen, ...change };
    redraw();
  };
  const menus = habits.map((habit, place) =>
    menu(`opponent-${place}`, `Opponent ${place + 1}`, HABITS, habit, (now) =>
      choose({ habits: habits.map((other, i) => (i === place ? now : other)) }),
    ),
  );
  const add =
    habits.length + 1 < MOST_PLAYERS && (() => choose({ habits: [...habits, "perfect"] }));
  const remove = habits.length > 1 && (() => choose({ habits: habits.slice(0, -1) }));
  return {
    body: [
      ...lastEveningPart("play"),
      actionHeading("Choose your opponents"),
      ...menus,
      box(
        "row",
        button("add-player", "One more", add),
        button("remove-player", "One fewer", remove),
      ),
      tutorSwitch(chosen.quiet, () => choose({ quiet: !chosen.quiet })),
    ],
    dock: [
      box(
        "row",
        mainButton("Play", () => startPlaying(chosen)),
      ),
    ],
    spoken: "Choose your opponents",
    phase: "line-up",
  };
}

/** @type {(play: OpenEvening) => Work<import("./prompts.js").Prompt>} */
function* ownThrow(play) {
  const { dice, fingering } = play.evening;
  const drill = drillOf(play.last.game, dice);
  const { setting } = drill;
  yield* solving(setting);
  const hand = new Hand(drill, {
    advising: Boolean(fingering.hint),
    fingering,
    onFingering: (fingering) => play.change({ fingering }),
    onKeep: ({ keep }) => {
      const event = keepEvent(drill, keep); // before the record counts its answer as shown
      recordKeep(verdictOn(drill, keep), "play", play.id);
      play.add([event]);
    },
  });
  const showHint = () => play.change({ fingering: { hint: true } });
  return {
    parts: [hand.felt(), hand.answer(), hand.keeps(), paragraph("small goal", goalText(setting))],
    buttons: [
      button("hint", "Hint", !fingering.hint && !hand.isForced && showHint),
      mainButton(hand.isForced ? "Go on" : hand.acceptLabel, hand.move && (() => hand.keep())),
    ],
    spoken: `You are in seat ${setting.seat} of ${setting.players}. ${hand.spoken}`,
    onDigit: hand.onDigit,
  };
}

/** @type {(play: OpenEvening) => import("./prompts.js").Prompt} */
function wonGame(play) {
  const { names, game } = play.last;
  return {
    ...asking(game.winners.includes(names.indexOf("You")) ? "You won" : "You lost"),
    buttons: [mainButton(`Next ${gameWord()}`, () => play.add([nextSeating(play)]))],
  };
}

/** @returns {Work<Scene>} */
export function* playScene() {
  const play = OpenEvening.inHand("play");
  if (!play) return lineUpScene();
  yield* playOn(play);
  const [{ game }, { quiet, fingering }] = [play.last, play.evening];
  const { parts, buttons, spoken, onDigit } = game.winners.length
    ? wonGame(play)
    : yield* ownThrow(play);
  const recent = play.steps.slice(lastOwnStep(play));
  const story = storyOf(recent).join(" ");
  const verdicts = quiet ? [] : yield* verdictsOf(recent, "You");
  const lines = verdicts.filter((verdict) => verdict.hadChoice).map(verdictLine);
  const news = [...lines.map((line) => line.textContent), story, statusText(play.last)];
  return {
    body: explainingPoints([
      ...boardOf(play),
      ...lines,
      story && paragraph("story", story),
      ...parts,
      box(
        "row foot",
        linkButton("to-sheet", "Sheet", addressOfEvening("sheet", play.id)),
        linkButton("to-progress", "Progress", addressOf("progress")),
      ),
      ...(yield* eveningFooter(play)),
      tutorSwitch(quiet, () => play.commit({ quiet: !quiet })),
    ]),
    dock: [box("row", ...undoButtons(play, play.undoing(beforeLastOwnStep(play))), ...buttons)],
    facing: game.winners.length ? "" : facingText(settingOf(game)),
    spoken: [...news, spoken].join(" "),
    phase: `${play.steps.length} ${fingering.hint}`,
    onDigit,
  };
}
