// What the page remembers. The keys and the version are in docs/formats.md.

import { dropNotice, notify } from "../screens/notices.js";

const VERSION = 2;

const PREFIX = "threes-away/";
const ROOM_WANTED = 200_000; // characters: about ten long evenings

/**
 * One remembered thing. It is always as the browser has it, whichever window stored it last.
 * @template Value
 */
export class Memory {
  /** @type {string | null | undefined} */
  #text;
  /** @type {Value | null} */
  #value = null;
  #isFromANewerPage = false;

  /**
   * @param {string} name
   * @param {string} described As in "The stored ... is damaged".
   * @param {(stored: any) => Value} read Throws if it cannot use what was stored.
   */
  constructor(name, described, read) {
    this.key = PREFIX + name;
    this.described = described;
    this.read = read;
  }

  get value() {
    const text = withStorage((storage) => storage.getItem(this.key)) ?? null;
    if (text !== this.#text) {
      this.#text = text;
      this.#value = text === null ? null : this.#parsed(text);
    }
    return this.#value;
  }

  /**
   * Whether it could be stored. If not, it is still remembered until the page is closed.
   * @param {Value} value
   */
  save(value) {
    const text = JSON.stringify({ version: VERSION, ...value });
    const store = (/** @type {Storage} */ storage) => {
      storage.setItem(this.key, text);
      return true;
    };
    this.value; // which finds out whether a newer page has stored it
    const isStored = !this.#isFromANewerPage && Boolean(withStorage(store));
    if (isStored) this.#text = text;
    this.#value = value;
    return isStored;
  }

  forget() {
    withStorage((storage) => storage.removeItem(this.key));
    [this.#text, this.#value] = [null, null];
  }

  /** Move what cannot be used out of the way, without losing it. */
  setAside() {
    withStorage((storage) => {
      storage.setItem(`${this.key}/damaged`, this.#text ?? "");
      this.forget();
    });
    this.#value = null;
    notify("stored", `The stored ${this.described} is damaged. It is set aside for a fresh one.`);
  }

  /** @param {string} text */
  #parsed(text) {
    try {
      const { version, ...stored } = JSON.parse(text);
      this.#isFromANewerPage = version > VERSION;
      if (!(version >= 1)) throw new TypeError("no version");
      if (!this.#isFromANewerPage) return this.read(stored);
      const cost = "It is left as it is, and what you do in its place will not be remembered.";
      notify("stored", `The stored ${this.described} is from a newer page. ${cost}`);
    } catch {
      this.setAside();
    }
    return null;
  }
}

/**
 * What follows `folder/` in each name that is stored under it.
 * @param {string} folder
 */
export const namesUnder = (folder) =>
  (withStorage(Object.keys) ?? [])
    .filter((key) => key.startsWith(`${PREFIX}${folder}/`) && !key.endsWith("/damaged"))
    .map((key) => key.slice(`${PREFIX}${folder}/`.length));

/** @param {() => void} onChange Called when another window stores something. */
export function watchOtherWindows(onChange) {
  addEventListener("storage", ({ key }) => key !== `${PREFIX}probe` && onChange());
}

/** Ask the browser never to clear the storage, and say so if it is nearly full. */
export function safeguardStorage() {
  navigator.storage?.persist?.().catch(() => {});
  try {
    localStorage.setItem(`${PREFIX}probe`, " ".repeat(ROOM_WANTED));
    localStorage.removeItem(`${PREFIX}probe`);
  } catch (error) {
    const advice = "Save the logs of old evenings, and delete them from the list of evenings.";
    if (isFull(error) && !hasWarned)
      notify("room", `This browser's storage is nearly full. ${advice}`);
  }
}

let hasWarned = false;

/** @param {unknown} error */
const isFull = (error) => error instanceof DOMException && error.name === "QuotaExceededError";

/** @type {<Out>(use: (storage: Storage) => Out) => Out | null} */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch (error) {
    const cause = isFull(error) ? "This browser's storage is full" : "This browser refuses storage";
    dropNotice("room");
    if (!hasWarned) notify("storage", `${cause}. The page works, but a reload will forget.`);
    hasWarned = true;
    return null;
  }
}
