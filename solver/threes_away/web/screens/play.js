// The Play tab: whole games against the page's own players, with a tutor.

import { DATA } from "../data.js";
import { dueAfter, verdictsOf } from "../game/evening.js";
import { awaitsOrder, drillOf, nextOrder, settingOf, settlementOf } from "../game/game.js";
import { HABITS, keepOf, shuffled, thrownDice } from "../game/opponents.js";
import { boardOf, statusText, storyOf } from "./board.js";
import {
  actionHeading,
  box,
  button,
  checkbox,
  element,
  mainButton,
  menu,
  paragraph,
} from "./dom.js";
import { redraw } from "./frame.js";
import { Hand, verdictLine } from "./hand.js";
import { Sitting } from "./sitting.js";
import { eveningFooter, summaryOf } from "./summary.js";
import { GAME, goalText } from "./words.js";

const play = Sitting.opened("play", "play against the page");

/** @type {Habit[]} */
let lineUp = play.evening.opponents.map(([, habit]) => habit);
if (!lineUp.length)
  lineUp = /** @type {Habit[]} */ (["twos", "book"]).slice(0, DATA.players.length);
/** The number of steps taken when a hint was asked for. */
let hintAt = -1;

/** Let the opponents play, until it is the player's throw or the game is won. */
function playOn() {
  const habits = new Map(play.evening.opponents);
  while (!play.last.game.winners.length) {
    const { game } = play.last;
    if (awaitsOrder(game)) {
      play.add({ order: shuffled(settlementOf(game).playingOn) });
      continue;
    }
    const [habit, dice] = [habits.get(dueAfter(play.last) ?? ""), thrownDice(game.turn.left)];
    if (!habit) return play.commit({ dice });
    play.add({ dice, keep: keepOf(habit, drillOf(game, dice)) });
  }
  play.commit({ dice: [] });
}

/** @param {Happening} event */
function takeStep(event) {
  play.add(event);
  playOn();
}

/** The place of the player's last step: a keep, or starting a game. */
function lastOwnStep() {
  let place = play.steps.length - 1;
  while (!play.isMine(play.steps[place]) && !("players" in play.steps[place].event)) place--;
  return place;
}

function undoInPlay() {
  play.steps.length = lastOwnStep() + 1;
  hintAt = -1;
  play.commit({ dice: play.takeBack() });
}

/** @param {Habit[]} habits */
function setLineUp(habits) {
  lineUp = habits;
  redraw();
}

function startPlaying() {
  /** @type {[string, Habit][]} */
  const opponents = lineUp.map((habit, place) => {
    const [kind] = (new Map(HABITS).get(habit) ?? habit).split(":");
    const isOnlyOne = lineUp.indexOf(habit) === lineUp.lastIndexOf(habit);
    return [isOnlyOne ? kind : `${kind} ${place + 1}`, habit];
  });
  hintAt = -1;
  play.begin(
    { opponents, quiet: play.evening.quiet },
    ["You", ...opponents.map(([name]) => name)],
    "You",
  );
  playOn();
}

function tutorSwitch() {
  const { quiet } = play.evening;
  const flip = () => play.commit({ quiet: !quiet });
  return checkbox("tutor", "Tutor: a verdict after each keep", !quiet, flip);
}

/** @returns {Scene} */
function lineUpScene() {
  const hasPast = play.steps.length > 0;
  const menus = lineUp.map((habit, place) =>
    menu(`opponent-${place}`, `Opponent ${place + 1}`, HABITS, habit, (chosen) =>
      setLineUp(lineUp.map((other, i) => (i === place ? chosen : other))),
    ),
  );
  const add = DATA.players.includes(lineUp.length + 2) && (() => setLineUp([...lineUp, "perfect"]));
  const remove = lineUp.length > 1 && (() => setLineUp(lineUp.slice(0, -1)));
  const goBack = () => play.commit({ ended: false });
  return {
    body: [
      hasPast && summaryOf(play, "The last evening"),
      actionHeading("Choose your opponents"),
      ...menus,
      box(
        "row",
        button("add-player", "One more", add),
        button("remove-player", "One fewer", remove),
      ),
      tutorSwitch(),
    ],
    dock: [box("row", button("undo", "Undo", hasPast && goBack), mainButton("Play", startPlaying))],
    spoken: "Choose your opponents",
    phase: "line-up",
  };
}

function ownThrow() {
  const [{ game }, { dice }] = [play.last, play.evening];
  const [setting, advising] = [settingOf(game), hintAt === play.steps.length];
  const hand = new Hand(drillOf(game, dice), {
    advising,
    onKeep: ({ keep }) => takeStep({ dice, keep }),
  });
  const showHint = () => {
    hintAt = play.steps.length;
    redraw();
  };
  return {
    parts: [hand.felt(), hand.answer(), hand.keeps(), paragraph("small goal", goalText(setting))],
    buttons: [
      button("hint", "Hint", !advising && !hand.isForced && showHint),
      mainButton(hand.isForced ? "Go on" : hand.acceptLabel, hand.move && (() => hand.keep())),
    ],
    spoken: `You are in seat ${setting.seat} of ${setting.players}. ${hand.spoken}`,
  };
}

function wonGame() {
  const { names, game } = play.last;
  const result = game.winners.includes(names.indexOf("You")) ? "You won" : "You lost";
  return {
    parts: [element("div", { id: "answer" }, actionHeading(result))],
    buttons: [
      mainButton(`Next ${GAME}`, () => takeStep({ players: nextOrder(names, game), me: "You" })),
    ],
    spoken: result,
  };
}

/** @returns {Scene} */
export function playScene() {
  if (play.evening.ended) return lineUpScene();
  const { parts, buttons, spoken } = play.last.game.winners.length ? wonGame() : ownThrow();
  const recent = play.steps.slice(lastOwnStep());
  const story = storyOf(recent).join(" ");
  const verdicts = play.evening.quiet ? [] : verdictsOf(recent, "You");
  const lines = verdicts.filter((verdict) => verdict.hadChoice).map(verdictLine);
  return {
    body: [
      ...boardOf(play),
      ...lines,
      story && paragraph("story", story),
      ...parts,
      ...eveningFooter(play),
      tutorSwitch(),
    ],
    dock: [box("row", button("undo", "Undo", undoInPlay), ...buttons)],
    spoken: [...lines.map((line) => line.textContent), story, statusText(play.last), spoken].join(
      " ",
    ),
    phase: `${play.steps.length} ${hintAt}`,
  };
}
