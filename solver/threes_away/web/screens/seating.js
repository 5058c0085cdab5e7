// The Table tab's screens for its people: beginning an evening, and changing them during one.

import { nextOrder } from "../game/game.js";
import { folded, peopleIn, renamed } from "../game/people.js";
import { allEvenings } from "../stored/ledger.js";
import { Sitting } from "../stored/sitting.js";
import { actionHeading, box, button, checkbox, mainButton, paragraph } from "./dom.js";
import { lastEveningPart } from "./evenings.js";
import { redraw } from "./frame.js";
import { dropNotice } from "./notices.js";
import { PlayersForm } from "./players_form.js";
import { askFirst } from "./question_box.js";

/** @import {PlayersChange} from "./players_form.js" */

/** @type {{form: PlayersForm, evening: Evening | null} | null} The evening is as the form found it. */
let formInHand = null;
let startsQuiet = false;

/** @type {(checked: boolean, onFlip: () => void) => HTMLElement} */
export const quietSwitch = (checked, onFlip) =>
  checkbox("quiet", "Quiet: no advice, only a verdict after my turn", checked, onFlip);

/** @returns {Scene} */
export function newEveningScene() {
  const latest = allEvenings().find(({ tab }) => tab === "table");
  if (formInHand?.evening !== null) {
    const seatings = latest?.events.filter((event) => "players" in event);
    const seating = seatings?.at(-1) ?? { players: Array(4).fill(""), me: "" };
    formInHand = { form: new PlayersForm(seating, [], false), evening: null };
    startsQuiet = latest?.quiet ?? false;
  }
  const { form } = formInHand;
  const start = () => {
    const seating = form.read()?.seating;
    if (!seating) return;
    formInHand = null;
    Sitting.begin("table", seating, { quiet: startsQuiet });
    redraw();
  };
  const heading = latest ? "A new evening" : "Follow a real table";
  return {
    body: [
      ...lastEveningPart("table"),
      actionHeading(heading),
      paragraph("small", "Name the players in the order that they throw, and mark yourself."),
      ...form.parts(),
      quietSwitch(startsQuiet, () => {
        startsQuiet = !startsQuiet;
      }),
    ],
    dock: [box("row", mainButton("Start", start))],
    spoken: heading,
    phase: "seating",
  };
}

/** @type {(sitting: Sitting) => Seating} */
export const nextSeating = ({ evening, last }) =>
  evening.next ?? { players: nextOrder(last.names, last.game), me: last.me };

/** @param {Sitting} sitting */
const isUnbegun = ({ last, evening }) => "players" in last.event && !evening.dice.length;

/** @param {Sitting} sitting The events of games that have begun. */
const playedEvents = (sitting) =>
  sitting.evening.events.slice(0, isUnbegun(sitting) ? -1 : undefined);

/** @param {Sitting} sitting */
export function changePlayers(sitting) {
  const { names, me, game } = sitting.last;
  const isOver = game.winners.length > 0;
  const seating = isOver ? nextSeating(sitting) : { players: names, me };
  const form = new PlayersForm(seating, playedEvents(sitting), !isOver && !isUnbegun(sitting));
  formInHand = { form, evening: sitting.evening };
  redraw();
}

/** @type {(sitting: Sitting, change: PlayersChange) => void} */
function applyPlayers(sitting, { seating, newNames }) {
  const events = renamed(playedEvents(sitting), (name) => newNames.get(name) ?? name);
  const start = sitting.steps.map(({ event }) => "players" in event).lastIndexOf(true);
  formInHand = null;
  if (sitting.last.game.winners.length) return sitting.change({ events, next: seating });
  events[start] = seating;
  sitting.change({ events });
}

/** @type {(sitting: Sitting, change: PlayersChange, seatsAreFixed: boolean) => void} */
function confirmPlayers(sitting, change, seatsAreFixed) {
  const people = peopleIn(playedEvents(sitting));
  const lines = [...change.newNames].map(([was, name]) => {
    const isMerge = people.some(
      (each) => each !== was && (change.newNames.get(each) ?? each) === name,
    );
    return isMerge
      ? `${was} and ${name} become one player, with one balance.`
      : `${was} is called ${name} in every game, and keeps their balance.`;
  });
  if (!lines.length) return applyPlayers(sitting, change);
  const asNewcomers = () => applyPlayers(sitting, { ...change, newNames: new Map() });
  /** @type {import("./question_box.js").Reply[]} */
  const replies = [["yes", "The same person", () => applyPlayers(sitting, change)]];
  const isRespelt = [...change.newNames].some(([was, name]) => folded(was) === folded(name));
  if (!seatsAreFixed && !isRespelt) replies.unshift(["no", "Someone else", asNewcomers]);
  askFirst("Is it the same person?", lines, ...replies);
}

/** @type {(sitting: Sitting) => Scene | null} The form, if it is open. */
export function playersScene(sitting) {
  if (formInHand?.evening !== sitting.evening) return null;
  const { form } = formInHand;
  const save = () => {
    const change = form.read();
    if (change) confirmPlayers(sitting, change, form.seatsAreFixed);
  };
  const cancel = () => {
    formInHand = null;
    dropNotice("names");
    redraw();
  };
  const heading = form.seatsAreFixed ? "The players" : "Who plays next?";
  const seats = form.seatsAreFixed ? " Seats can change between games." : "";
  const help = `Edit a name to rename that player. To merge two, give them one name.${seats}`;
  return {
    body: [actionHeading(heading), paragraph("small", help), ...form.parts()],
    dock: [box("row", button("cancel", "Cancel", cancel), mainButton("Save", save))],
    spoken: heading,
    phase: "players",
  };
}
