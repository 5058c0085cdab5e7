// The form for the people at a real table: their names, their seats, and who sits out.

import { MOST_PLAYERS } from "../game/house_rules.js";
import { folded, havePlayedTogether, peopleIn } from "../game/people.js";
import { range } from "../game/turn.js";
import { box, button, element } from "./dom.js";
import { redraw } from "./frame.js";
import { dropNotice, notify } from "./notices.js";

const LONGEST_NAME = 24;

/**
 * @typedef {object} Place
 * @property {string | null} was The person's name in the evening so far, if they have played.
 * @property {string} name As it is typed.
 * @property {boolean} isOut
 *
 * @typedef {object} PlayersChange
 * @property {Seating} seating
 * @property {Map<string, string>} newNames For each person who has played and is now called otherwise.
 */

/** @param {string} text */
const tidyName = (text) => text.replace(/[\s\p{Cc}]+/gu, " ").trim();

export class PlayersForm {
  /**
   * @param {Seating} seating A name may be blank.
   * @param {Happening[]} events Of the evening so far.
   * @param {boolean} seatsAreFixed As they are in the middle of a game.
   */
  constructor({ players, me }, events, seatsAreFixed) {
    const people = peopleIn(events);
    const out = people.filter((name) => !players.includes(name));
    /** @type {Place[]} */
    this.places = [...players, ...out].map((name, place) => ({
      was: people.includes(name) ? name : null,
      name,
      isOut: place >= players.length,
    }));
    this.mine = this.places.find(({ name }) => name === me) ?? null;
    this.events = events;
    this.seatsAreFixed = seatsAreFixed;
  }

  get #seated() {
    return this.places.filter(({ isOut }) => !isOut);
  }

  /** Each place's name. A blank one gets a name that nobody has had this evening. */
  #names() {
    const names = new Map(this.places.map((at) => [at, tidyName(at.name) || at.was || ""]));
    const taken = new Set([...names.values(), ...peopleIn(this.events)].map(folded));
    for (const [place, at] of this.places.entries()) {
      const numbered = range(place + 1, place + 1 + taken.size).map((n) => `Player ${n}`);
      const free = [...(at === this.mine ? ["You"] : []), ...numbered];
      const name = names.get(at) || (free.find((each) => !taken.has(folded(each))) ?? "");
      names.set(at, name);
      taken.add(folded(name));
    }
    return names;
  }

  /** @returns {PlayersChange | null} Null after saying what is wrong. */
  read() {
    const typed = this.#names();
    /** @param {Place} at The places with this name. One that already had it gives the spelling. */
    const namesakes = (at) =>
      this.places
        .filter((other) => folded(typed.get(other) ?? "") === folded(typed.get(at) ?? ""))
        .sort((a, b) => Number(typed.get(b) === b.was) - Number(typed.get(a) === a.was));
    /** @param {Place} at */
    const nameOf = (at) => typed.get(namesakes(at)[0]) ?? "";
    /** @type {(a: Place, b: Place) => boolean} */
    const areTwoPeople = (a, b) =>
      a !== b &&
      ((!a.isOut && !b.isOut) || havePlayedTogether(this.events, a.was ?? "", b.was ?? ""));
    const twice = this.places.find((a) => namesakes(a).some((b) => areTwoPeople(a, b)));
    dropNotice("names");
    if (twice) {
      notify("names", `Two players are called ${nameOf(twice)}. Give each a name of their own.`);
      return null;
    }
    const newNames = new Map();
    for (const at of this.places)
      if (at.was && at.was !== nameOf(at)) newNames.set(at.was, nameOf(at));
    const seating = { players: this.#seated.map(nameOf), me: this.mine && nameOf(this.mine) };
    return { seating, newNames };
  }

  /** @type {(at: Place | null, id: string, label: string, text: string) => HTMLElement} */
  #mineButton(at, id, label, text) {
    const choose = () => {
      this.mine = at;
      redraw();
    };
    const radio = { id, type: "radio", name: "mine", checked: at === this.mine, onchange: choose };
    return element(
      "label",
      { className: "check" },
      element("input", { ...radio, "aria-label": label }),
      text,
    );
  }

  /** @type {(at: Place, to: number | null, isOut: boolean) => () => void} */
  #moving(at, to, isOut) {
    return () => {
      this.places = this.places.filter((other) => other !== at);
      if (to !== null) this.places.splice(to, 0, Object.assign(at, { isOut }));
      else if (this.mine === at) this.mine = null;
      redraw();
    };
  }

  /** @type {(at: Place, place: number) => Part[]} */
  #seatButtons(at, place) {
    const [seated, who] = [this.#seated.length, at.was ?? `player ${place + 1}`];
    if (this.seatsAreFixed) return [];
    if (at.isOut) {
      const bringBack = seated < MOST_PLAYERS && this.#moving(at, seated, false);
      return [
        button(`back-${place}`, "Bring back", bringBack, { "aria-label": `Bring back ${who}` }),
      ];
    }
    const leave = this.#moving(at, at.was ? this.places.length : null, true);
    return [
      button(`up-${place}`, "↑", place > 0 && this.#moving(at, place - 1, false), {
        "aria-label": `Move ${who} a seat earlier`,
      }),
      button(`remove-${place}`, at.was ? "Sit out" : "×", seated > 2 && leave, {
        "aria-label": `${at.was ? "Sit out" : "Remove"} ${who}`,
      }),
    ];
  }

  /** @type {(at: Place, place: number, standIn: string) => HTMLElement} */
  #row(at, place, standIn) {
    const name = element("input", {
      id: `name-${place}`,
      type: "text",
      value: at.name,
      placeholder: standIn,
      maxLength: LONGEST_NAME,
      autocomplete: "off",
      "aria-label": `Name of player ${place + 1}`,
      oninput: (/** @type {{target: HTMLInputElement}} */ { target }) => {
        at.name = target.value;
      },
    });
    const isMine = this.#mineButton(at, `mine-${place}`, `Player ${place + 1} is me`, "Me");
    return box("seat", name, isMine, ...this.#seatButtons(at, place));
  }

  parts() {
    const [names, seated] = [this.#names(), this.#seated.length];
    const rows = this.places.map((at, place) => this.#row(at, place, names.get(at) ?? ""));
    const add = this.#moving({ was: null, name: "", isOut: false }, seated, false);
    const onlyScoring = "I only keep score";
    return [
      ...rows.slice(0, seated),
      !this.seatsAreFixed &&
        box("row", button("add-player", "Add a player", seated < MOST_PLAYERS && add)),
      rows.length > seated && element("h3", {}, "Sitting out"),
      ...rows.slice(seated),
      this.#mineButton(null, "mine-none", onlyScoring, onlyScoring),
    ];
  }
}
