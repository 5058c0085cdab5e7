// An evening that is open, at a real table or against the page. Each change is stored as it is made.

import { redraw } from "../screens/frame.js";
import { dropNotice, notify } from "../screens/notices.js";
import {
  memoryOfEvening,
  newEvening,
  newEveningId,
  stepsOfEvening,
  unendedEvenings,
} from "./ledger.js";
import { safeguardStorage } from "./memory.js";

/** @type {Map<string, OpenEvening>} */
const openedById = new Map();

/** @type {(evening: Evening) => Progress} */
const progressOf = ({ events, dice, fingering, next }) => ({ events, dice, fingering, next });

export class OpenEvening {
  /** @type {Step[]} */
  steps = [];
  /** @type {Progress[]} */
  #done = [];
  /** @type {Progress[]} */
  #undone = [];

  /**
   * An evening as it is now stored, or null if it is gone or damaged. Its rules must be in force.
   * @param {string} id
   */
  static of(id) {
    const memory = memoryOfEvening(id);
    if (!memory.value) return null;
    // If another window has changed it, what was done here can no longer be taken back.
    if (openedById.get(id)?.evening !== memory.value) {
      try {
        openedById.set(id, new OpenEvening(id, memory.value));
      } catch {
        memory.setAside();
        return null;
      }
    }
    return openedById.get(id) ?? null;
  }

  /** @param {Evening["tab"]} tab */
  static inHand(tab) {
    const [latest] = unendedEvenings(tab);
    return latest ? OpenEvening.of(latest.id) : null;
  }

  /** @type {(tab: Evening["tab"], seating: Seating, fields: Partial<Evening>) => void} */
  static begin(tab, seating, fields) {
    memoryOfEvening(newEveningId()).save({ ...newEvening(tab, [seating]), ...fields });
    safeguardStorage();
  }

  /**
   * @param {string} id
   * @param {Evening} evening
   */
  constructor(id, evening) {
    this.id = id;
    this.evening = evening;
    this.steps = stepsOfEvening(evening);
  }

  get last() {
    return this.steps[this.steps.length - 1];
  }

  /**
   * Store a change that Undo does not take back by itself. It is not made, and this gives false, if
   * another window has changed the evening meanwhile.
   * @param {Partial<Evening>} change
   */
  amend(change) {
    if (memoryOfEvening(this.id).value !== this.evening) return false;
    const evening = { ...this.evening, ...change };
    [this.steps, this.evening] = [stepsOfEvening(evening, this.steps), evening];
    memoryOfEvening(this.id).save(evening);
    return true;
  }

  /**
   * `amend`, and show what comes of it.
   * @param {Partial<Evening>} change
   */
  commit(change) {
    const behind = "Another window had changed this evening, so that was not done. Here it is now.";
    if (this.amend(change)) dropNotice("window");
    else notify("window", behind);
    redraw();
  }

  /**
   * `commit`, as one thing that Undo takes back.
   * @param {Partial<Progress>} change
   */
  change(change) {
    this.#done.push(progressOf(this.evening));
    this.#undone = [];
    this.commit({ fingering: {}, ...change });
  }

  /** @type {(events: Happening[], dice?: Faces) => void} */
  add(events, dice = []) {
    if ("players" in events[0]) safeguardStorage();
    this.change({ events: [...this.evening.events, ...events], dice, next: null });
  }

  /**
   * What Undo does. Past the changes made since the page was opened, it goes to `earlier`. An
   * evening in which nothing has happened is dropped.
   * @param {Partial<Progress> | null} earlier
   */
  undoing(earlier) {
    if (!this.#done.length && !earlier) {
      const isUntouched = this.steps.length === 1 && !this.#undone.length;
      return isUntouched && (() => this.#drop());
    }
    return () => {
      this.#undone.push(progressOf(this.evening));
      this.commit(this.#done.pop() ?? { fingering: {}, next: null, ...earlier });
    };
  }

  /** What Redo does, if it has anything to do. */
  redoing() {
    const redo = () => {
      this.#done.push(progressOf(this.evening));
      this.commit(this.#undone.pop() ?? {});
    };
    return this.#undone.length > 0 && redo;
  }

  get hasChanges() {
    return this.#done.length > 0;
  }

  #drop() {
    if (this.amend({})) memoryOfEvening(this.id).forget();
    redraw();
  }
}
