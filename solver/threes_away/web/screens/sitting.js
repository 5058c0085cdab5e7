// An evening in progress, at a real table or against the page, kept in storage as it goes.

import { DATA } from "../data.js";
import { areDice, moverOf, stepAfter, stepsOf } from "../game/evening.js";
import { HABITS } from "../game/opponents.js";
import { redraw } from "./frame.js";
import { Memory, NotForThisPage } from "./storage.js";

/** @type {Evening} */
const NO_EVENING = { quiet: false, opponents: [], events: [], dice: [], ended: true };

/**
 * An evening that was stored, once it has been found to make sense.
 * @type {(stored: Evening) => Evening}
 */
function soundEvening({ quiet, opponents, events, dice, ended }) {
  const steps = stepsOf(events);
  const names = steps.flatMap((step) => [step.me, ...step.names]);
  const isSound =
    names.every((name) => typeof name === "string") &&
    opponents.every(([, habit]) => HABITS.some(([known]) => known === habit)) &&
    areDice(dice) &&
    dice.length <= (steps.at(-1)?.game.turn.left ?? 0) &&
    (ended || steps.length > 0);
  if (!isSound) throw new TypeError("not an evening");
  if (steps.some((step) => !DATA.players.includes(step.names.length))) {
    throw new NotForThisPage("has more players than this page serves");
  }
  return { quiet, opponents, events, dice, ended };
}

export class Sitting {
  evening = NO_EVENING;
  /** The evening before, so that starting a new one can be undone. */
  previous = NO_EVENING;
  /** @type {Step[]} */
  steps = [];

  /** @type {(name: string, described: string) => Sitting} */
  static opened(name, described) {
    const sitting = new Sitting(name, described);
    sitting.#load();
    sitting.memory.watch(() => {
      sitting.#load();
      redraw();
    });
    return sitting;
  }

  /**
   * @param {string} name
   * @param {string} described
   */
  constructor(name, described) {
    this.memory = new Memory(name, described, ({ evening, previous }) =>
      [evening, previous].map(soundEvening),
    );
  }

  #load() {
    [this.evening, this.previous] = this.memory.load() ?? [NO_EVENING, NO_EVENING];
    this.steps = stepsOf(this.evening.events);
  }

  get last() {
    return this.steps[this.steps.length - 1];
  }

  /**
   * Store and show the steps as they now are, with any other change.
   * @param {Partial<Evening>} change
   */
  commit(change = {}) {
    this.evening = { ...this.evening, ...change, events: this.steps.map((step) => step.event) };
    this.memory.save({ evening: this.evening, previous: this.previous });
    redraw();
  }

  /** @param {Happening} event */
  add(event) {
    this.steps.push(stepAfter(this.steps.at(-1), event));
  }

  /** @type {(fields: Partial<Evening>, players: string[], me: string) => void} */
  begin(fields, players, me) {
    if (this.steps.length) this.previous = this.evening;
    this.evening = { ...NO_EVENING, ...fields, ended: false };
    this.steps = stepsOf([{ players, me }]);
  }

  /**
   * Take back the last step, and give the throw that was in hand before it.
   * @returns {Faces}
   */
  takeBack() {
    const event = this.steps.pop()?.event;
    if (!this.steps.length) {
      [this.evening, this.previous] = [this.previous, NO_EVENING];
      this.steps = stepsOf(this.evening.events);
      return this.evening.dice;
    }
    return event && "dice" in event ? event.dice : [];
  }

  /** @param {Step} step */
  isMine(step) {
    return ("keep" in step.event || "score" in step.event) && moverOf(step) === step.me;
  }
}
