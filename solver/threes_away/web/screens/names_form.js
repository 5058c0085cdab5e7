// The form that names the players at a real table.

import { DATA } from "../data.js";
import { box, button, element, paragraph } from "./dom.js";
import { dropNotice, notify, redraw } from "./frame.js";

const LONGEST_NAME = 24;

/**
 * As `threes review` compares names.
 * @param {string} name
 */
const folded = (name) => name.normalize("NFKC").toUpperCase().toLowerCase();

export class NamesForm {
  /**
   * @param {string[]} names Blank where not yet typed.
   * @param {number} mine The place of the page's owner among them.
   */
  constructor(names, mine) {
    this.names = [...names];
    this.mine = mine;
  }

  /** @param {number} place */
  #standIn(place) {
    return place === this.mine ? "You" : `Player ${place + 1}`;
  }

  /** The names and the owner's, or null after saying what is wrong with them. */
  read() {
    const typed = this.names.map((name) => name.replace(/[\s\p{Cc}]+/gu, " ").trim());
    const names = typed.map((name, place) => name || this.#standIn(place));
    const twice = names.find((name, place) => names.map(folded).indexOf(folded(name)) < place);
    dropNotice("names");
    if (twice) notify("names", `Two players are called ${twice}. Give each a name of their own.`);
    return twice ? null : { names, me: names[this.mine] };
  }

  /** @param {number} place */
  #row(place) {
    const name = element("input", {
      id: `name-${place}`,
      type: "text",
      value: this.names[place],
      placeholder: this.#standIn(place),
      maxLength: LONGEST_NAME,
      autocomplete: "off",
      "aria-label": `Name of player ${place + 1}`,
      oninput: (/** @type {{target: HTMLInputElement}} */ { target }) => {
        this.names[place] = target.value;
      },
    });
    const isMine = element("input", {
      id: `mine-${place}`,
      type: "radio",
      name: "mine",
      checked: place === this.mine,
      "aria-label": `Player ${place + 1} is me`,
      onchange: () => this.#change(this.names, place),
    });
    const others = this.names.filter((_, other) => other !== place);
    const remove = () => this.#change(others, this.mine - (place < this.mine ? 1 : 0));
    const mayGo = others.length >= 2 && place !== this.mine;
    return box(
      "seat",
      name,
      element("label", { className: "check" }, isMine, "Me"),
      button(`remove-${place}`, "×", mayGo && remove, {
        "aria-label": `Remove player ${place + 1}`,
      }),
    );
  }

  /** @type {(names: string[], mine: number) => void} */
  #change(names, mine) {
    [this.names, this.mine] = [names, mine];
    redraw();
  }

  parts() {
    const hasRoom = DATA.players.includes(this.names.length + 1);
    const add = () => this.#change([...this.names, ""], this.mine);
    return [
      paragraph("small", "Name the players in the order that they throw, and mark yourself."),
      ...this.names.map((_, place) => this.#row(place)),
      box("row", button("add-player", "Add a player", hasRoom && add)),
    ];
  }
}
