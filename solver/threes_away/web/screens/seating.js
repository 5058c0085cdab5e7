// The Table tab's screens for its people: beginning an evening, and changing them during one.

import { nextOrder } from "../game/game.js";
import { folded, peopleIn, renamed, seatingsIn } from "../game/people.js";
import { allEvenings } from "../stored/ledger.js";
import { OpenEvening } from "../stored/open_evening.js";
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
    const seatings = seatingsIn(latest?.events ?? []);
    const seating = seatings.at(-1) ?? { players: Array(4).fill(""), me: "" };
    formInHand = { form: new PlayersForm(seating, [], false), evening: null };
    startsQuiet = latest?.quiet ?? false;
  }
  const { form } = formInHand;
  const start = () => {
    const seating = form.read()?.seating;
    if (!seating) return;
    formInHand = null;
    OpenEvening.begin("table", seating, { quiet: startsQuiet });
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

/** @type {(opened: OpenEvening) => Seating} */
export const nextSeating = ({ evening, last }) =>
  evening.next ?? { players: nextOrder(last.names, last.game), me: last.me };

/** @param {OpenEvening} opened */
const isUnbegun = ({ last, evening }) => "players" in last.event && !evening.dice.length;

/** @param {OpenEvening} opened The events of games that have begun. */
const playedEvents = (opened) => opened.evening.events.slice(0, isUnbegun(opened) ? -1 : undefined);

/** @param {OpenEvening} opened */
export function changePlayers(opened) {
  const { names, me, game } = opened.last;
  const isOver = game.winners.length > 0;
  const seating = isOver ? nextSeating(opened) : { players: names, me };
  const form = new PlayersForm(seating, playedEvents(opened), !isOver && !isUnbegun(opened));
  formInHand = { form, evening: opened.evening };
  redraw();
}

/** @type {(opened: OpenEvening, change: PlayersChange) => void} */
function applyPlayers(opened, { seating, newNames }) {
  const events = renamed(playedEvents(opened), (name) => newNames.get(name) ?? name);
  const start = opened.steps.map(({ event }) => "players" in event).lastIndexOf(true);
  formInHand = null;
  if (opened.last.game.winners.length) return opened.change({ events, next: seating });
  events[start] = seating;
  opened.change({ events });
}

/** @type {(opened: OpenEvening, change: PlayersChange, seatsAreFixed: boolean) => void} */
function confirmPlayers(opened, change, seatsAreFixed) {
  const people = peopleIn(playedEvents(opened));
  const lines = [...change.newNames].map(([was, name]) => {
    const isMerge = people.some(
      (each) => each !== was && (change.newNames.get(each) ?? each) === name,
    );
    return isMerge
      ? `${was} and ${name} become one player, with one balance.`
      : `${was} is called ${name} in every game, and keeps their balance.`;
  });
  if (!lines.length) return applyPlayers(opened, change);
  const asNewcomers = () => applyPlayers(opened, { ...change, newNames: new Map() });
  /** @type {import("./question_box.js").Reply[]} */
  const replies = [["yes", "The same person", () => applyPlayers(opened, change)]];
  const isRespelt = [...change.newNames].some(([was, name]) => folded(was) === folded(name));
  if (!seatsAreFixed && !isRespelt) replies.unshift(["no", "Someone else", asNewcomers]);
  askFirst("Is it the same person?", lines, ...replies);
}

/** @type {(opened: OpenEvening) => Scene | null} The form, if it is open. */
export function playersScene(opened) {
  if (formInHand?.evening !== opened.evening) return null;
  const { form } = formInHand;
  const save = () => {
    const change = form.read();
    if (change) confirmPlayers(opened, change, form.seatsAreFixed);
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
