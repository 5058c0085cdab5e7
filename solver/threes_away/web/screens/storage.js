// What the page remembers. The keys and the version are in docs/formats.md.

import { DATA } from "../data.js";
import { notify } from "./frame.js";

const VERSION = 1;

/** For stored data that is sound, but that only another page can use. */
export class NotForThisPage extends Error {}

/**
 * One remembered thing. Each set of rules has its own, apart from the look.
 * @template Value
 */
export class Memory {
  /**
   * @param {string} name
   * @param {string} described As in "The stored ... is damaged".
   * @param {(stored: any) => Value} read Throws if it cannot use what was stored.
   */
  constructor(name, described, read) {
    this.key = name === "look" ? "threes-away/look" : `threes-away/${name}/${DATA.rules_line}`;
    this.described = described;
    this.read = read;
    this.mayWrite = true;
  }

  /** @returns {Value | null} */
  load() {
    const text = withStorage((storage) => storage.getItem(this.key));
    if (!text) return null;
    try {
      const stored = JSON.parse(text);
      if (stored.version > VERSION) throw new NotForThisPage("is from a newer page");
      if (stored.version !== VERSION) throw new TypeError("no version");
      return this.read(stored);
    } catch (error) {
      this.#keepSafe(text, error);
      return null;
    }
  }

  /** @param {object} value */
  save(value) {
    const text = JSON.stringify({ version: VERSION, ...value });
    if (this.mayWrite) withStorage((storage) => storage.setItem(this.key, text));
  }

  /**
   * Follow what another tab of the browser stores, so that neither overwrites the other.
   * @param {() => void} onChange
   */
  watch(onChange) {
    addEventListener("storage", ({ key }) => key === this.key && onChange());
  }

  /** @type {(text: string, error: unknown) => void} */
  #keepSafe(text, error) {
    if (error instanceof NotForThisPage) {
      this.mayWrite = false;
      const cost = "It is left as it is, and what you do in its place will not be remembered.";
      notify("stored", `The stored ${this.described} ${error.message}. ${cost}`);
    } else {
      withStorage((storage) => {
        storage.setItem(`${this.key}/damaged`, text);
        storage.removeItem(this.key);
      });
      notify("stored", `The stored ${this.described} is damaged. It is set aside for a fresh one.`);
    }
  }
}

let hasWarned = false;

/** @type {<Out>(use: (storage: Storage) => Out) => Out | null} */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch (error) {
    const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
    const cause = isFull ? "This browser's storage is full" : "This browser refuses storage";
    if (!hasWarned) notify("storage", `${cause}. The page works, but a reload will forget.`);
    hasWarned = true;
    return null;
  }
}
