// The form for the players at a real table: their names, their order, and who sits out.

import { MOST_PLAYERS } from "../game/house_rules.js";
import { findPerson, foldedName, havePlayedTogether, peopleIn, tidyName } from "../game/people.js";
import { range } from "../game/turn.js";
import { box, button, element } from "./dom.js";
import { redraw } from "./frame.js";
import { dropNotice, notify } from "./notices.js";

export const LONGEST_NAME = 24;

/**
 * @typedef {object} PlayerRow
 * @property {number} id Stays the same when the row moves. At first, it is the row's index.
 * @property {string | null} was The person's name in the evening so far, if they have played.
 * @property {string} name As it is typed.
 * @property {boolean} isOut
 *
 * @typedef {object} PlayersChange
 * @property {Seating} seating
 * @property {Map<string, string>} newNames The new name of each earlier player whose name was changed.
 */

/** @param {string | undefined} name Show an error if a name is given, and clear it otherwise. */
function reportDuplicateName(name) {
  if (name) notify("names", `Two players are called ${name}. Give each a different name.`);
  else dropNotice("names");
}

export class PlayersForm {
  /**
   * @param {Seating} seating A name may be blank.
   * @param {Happening[]} events The evening so far. Its other players are listed as sitting out.
   * @param {boolean} seatsAreFixed True in the middle of a game, when only names can change.
   */
  constructor({ players, me }, events, seatsAreFixed) {
    const people = peopleIn(events);
    const out = people.filter((name) => !players.includes(name));
    /** @type {PlayerRow[]} */
    this.rows = [...players, ...out].map((name, id) => ({
      id,
      was: people.includes(name) ? name : null,
      name,
      isOut: id >= players.length,
    }));
    this.nextId = this.rows.length;
    this.mine = this.rows.find(({ name }) => name === me) ?? null;
    this.events = events;
    this.seatsAreFixed = seatsAreFixed;
  }

  get #seated() {
    return this.rows.filter(({ isOut }) => !isOut);
  }

  /** Return each row's name. A blank row gets a name like "Player 3" that nobody has had tonight. */
  #names() {
    const names = new Map(this.rows.map((row) => [row, tidyName(row.name) || row.was || ""]));
    const taken = new Set([...names.values(), ...peopleIn(this.events)].map(foldedName));
    for (const [index, row] of this.rows.entries()) {
      const numbered = range(index + 1, index + 1 + taken.size).map((n) => `Player ${n}`);
      const name = names.get(row) || (numbered.find((each) => !taken.has(foldedName(each))) ?? "");
      names.set(row, name);
      taken.add(foldedName(name));
    }
    return names;
  }

  /**
   * Read the form as a change to the whole evening. Show an error and return null if two people
   * would share a name.
   * @returns {PlayersChange | null}
   */
  read() {
    const typed = this.#names();
    /** @param {PlayerRow} row Return the rows with its name. A row that already had it comes first. */
    const namesakes = (row) =>
      this.rows
        .filter((other) => foldedName(typed.get(other) ?? "") === foldedName(typed.get(row) ?? ""))
        .sort((a, b) => Number(typed.get(b) === b.was) - Number(typed.get(a) === a.was));
    /** @param {PlayerRow} row */
    const nameOf = (row) => typed.get(namesakes(row)[0]) ?? "";
    /** @type {(a: PlayerRow, b: PlayerRow) => boolean} */
    const areTwoPeople = (a, b) =>
      a !== b &&
      ((!a.isOut && !b.isOut) || havePlayedTogether(this.events, a.was ?? "", b.was ?? ""));
    const duplicate = this.rows.find((a) => namesakes(a).some((b) => areTwoPeople(a, b)));
    reportDuplicateName(duplicate && nameOf(duplicate));
    if (duplicate) return null;
    const newNames = new Map();
    for (const row of this.rows) {
      if (row.was && row.was !== nameOf(row)) newNames.set(row.was, nameOf(row));
    }
    const seating = { players: this.#seated.map(nameOf), me: this.mine && nameOf(this.mine) };
    return { seating, newNames };
  }

  /** Read the form as the seats of one game. Show an error and return null if a name is repeated. */
  readSeats() {
    const typed = this.#names();
    const seats = this.#seated.map((row) => {
      const name = typed.get(row) ?? "";
      return { id: row.id, name: findPerson(this.events, name) ?? name };
    });
    const names = seats.map(({ name }) => foldedName(name));
    const duplicate = seats.find((_, index) => names.lastIndexOf(names[index]) !== index);
    reportDuplicateName(duplicate?.name);
    return duplicate ? null : seats;
  }

  /** @type {(row: PlayerRow | null, id: string, label: string, text: string) => HTMLElement} */
  #ownerRadio(row, id, label, text) {
    const choose = () => {
      this.mine = row;
      redraw();
    };
    const radio = { id, type: "radio", name: "mine", checked: row === this.mine, onchange: choose };
    return element(
      "label",
      { className: "check" },
      element("input", { ...radio, "aria-label": label }),
      text,
    );
  }

  /**
   * Return an action that moves a row to index `to`, or removes it if `to` is null.
   * @type {(row: PlayerRow, to: number | null, isOut: boolean) => () => void}
   */
  #moving(row, to, isOut) {
    return () => {
      this.rows = this.rows.filter((other) => other !== row);
      if (to !== null) this.rows.splice(to, 0, Object.assign(row, { isOut }));
      else if (this.mine === row) this.mine = null;
      redraw();
    };
  }

  /** @type {(row: PlayerRow, index: number) => Part[]} */
  #seatButtons(row, index) {
    const [seated, who] = [this.#seated.length, row.was ?? `player ${index + 1}`];
    if (this.seatsAreFixed) return [];
    if (row.isOut) {
      const bringBack = seated < MOST_PLAYERS && this.#moving(row, seated, false);
      return [
        button(`back-${index}`, "Bring back", bringBack, { "aria-label": `Bring back ${who}` }),
      ];
    }
    const leave = this.#moving(row, row.was ? this.rows.length : null, true);
    return [
      button(`up-${index}`, "↑", index > 0 && this.#moving(row, index - 1, false), {
        "aria-label": `Move ${who} a seat earlier`,
      }),
      button(`remove-${index}`, row.was ? "Sit out" : "×", seated > 2 && leave, {
        "aria-label": `${row.was ? "Sit out" : "Remove"} ${who}`,
      }),
    ];
  }

  /** @type {(row: PlayerRow, index: number, placeholder: string) => HTMLElement} */
  #nameField(row, index, placeholder) {
    return element("input", {
      id: `name-${index}`,
      type: "text",
      value: row.name,
      placeholder: row === this.mine && !row.was ? "Your name" : placeholder,
      maxLength: LONGEST_NAME,
      autocomplete: "off",
      "aria-label": `Name of player ${index + 1}`,
      oninput: (/** @type {{target: HTMLInputElement}} */ { target }) => {
        row.name = target.value;
      },
    });
  }

  /** @param {boolean} asksForOwner Whether to ask which player owns the phone. */
  parts(asksForOwner = true) {
    const [names, seated] = [this.#names(), this.#seated.length];
    const rows = this.rows.map((row, index) =>
      box(
        "seat",
        this.#nameField(row, index, names.get(row) ?? ""),
        asksForOwner && this.#ownerRadio(row, `mine-${index}`, `Player ${index + 1} is me`, "Me"),
        ...this.#seatButtons(row, index),
      ),
    );
    const add = () =>
      this.#moving({ id: this.nextId++, was: null, name: "", isOut: false }, seated, false)();
    const onlyScoring = "I only keep score";
    return [
      ...rows.slice(0, seated),
      !this.seatsAreFixed &&
        box("row", button("add-player", "Add a player", seated < MOST_PLAYERS && add)),
      rows.length > seated && element("h3", {}, "Sitting out"),
      ...rows.slice(seated),
      asksForOwner && this.#ownerRadio(null, "mine-none", onlyScoring, onlyScoring),
    ];
  }
}
