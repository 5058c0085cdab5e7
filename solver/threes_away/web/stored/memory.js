// Reading and writing localStorage. docs/formats.md lists the keys and the versions.

import { dropNotice, notify } from "../screens/notices.js";

export const STORED_VERSION = 2;

const PREFIX = "threes-away/";
const ROOM_WANTED = 200_000; // characters: about ten long evenings

/** @param {unknown} value */
const storedText = (value) => JSON.stringify({ version: STORED_VERSION, ...Object(value) });

/** @type {Map<string, Memory<any>>} */
const memoriesByName = new Map();

/** @param {string} name Return the Memory that some module has made for this name. */
export const memoryNamed = (name) => /** @type {Memory<any>} */ (memoriesByName.get(name));

/**
 * One JSON object in localStorage. Its value is read again whenever another window has changed it.
 * @template Value
 */
export class Memory {
  /** @type {string | null | undefined} */
  #text;
  /** @type {Value | null} */
  #value = null;
  #isFromANewerPage = false;

  /**
   * @param {string} name The key, without its prefix.
   * @param {string} described A noun for messages, as in "The stored ... is damaged".
   * @param {(stored: any) => Value} read Checks the parsed JSON, and throws if it is damaged.
   */
  constructor(name, described, read) {
    this.key = PREFIX + name;
    this.described = described;
    this.read = read;
    memoriesByName.set(name, this);
  }

  get value() {
    const text = withStorage((storage) => storage.getItem(this.key)) ?? null;
    if (text !== this.#text) {
      this.#text = text;
      this.#value = text === null ? null : this.#parse(text);
    }
    return this.#value;
  }

  /**
   * Store a value, and return whether that worked. If not, it is kept until the page is closed.
   * @param {Value} value
   */
  save(value) {
    const text = storedText(value);
    const store = (/** @type {Storage} */ storage) => {
      storage.setItem(this.key, text);
      return true;
    };
    this.value; // reading it sets #isFromANewerPage
    const isStored = !this.#isFromANewerPage && Boolean(withStorage(store));
    if (isStored) this.#text = text;
    this.#value = value;
    return isStored;
  }

  /**
   * Store all of these values or none. If it is none, throw an Error that tells the user why.
   * @param {[Memory<any>, unknown][]} changes
   */
  static saveAll(changes) {
    for (const [memory] of changes) {
      memory.value; // reading it sets #isFromANewerPage
      if (memory.#isFromANewerPage) {
        throw new Error(`The stored ${memory.described} is from a newer page. Update this page.`);
      }
    }
    const texts = changes.map(([, value]) => storedText(value));
    let written = 0;
    try {
      for (; written < changes.length; written++) {
        localStorage.setItem(changes[written][0].key, texts[written]);
      }
    } catch (error) {
      // In reverse order, each old text fits in the room that it had before.
      for (const [memory] of changes.slice(0, written).reverse()) {
        if (memory.#text) localStorage.setItem(memory.key, memory.#text);
        else localStorage.removeItem(memory.key);
      }
      const noRoom = "This browser's storage has no room for it. Delete some old evenings first.";
      throw new Error(isStorageFull(error) ? noRoom : "This browser refuses storage.");
    }
    for (const [index, [memory, value]] of changes.entries()) {
      [memory.#text, memory.#value] = [texts[index], value];
    }
  }

  forget() {
    withStorage((storage) => storage.removeItem(this.key));
    [this.#text, this.#value] = [null, null];
  }

  /** Move damaged data to another key, so that it is out of the way but not lost. */
  setAside() {
    withStorage((storage) => {
      storage.setItem(`${this.key}/damaged`, this.#text ?? "");
      this.forget();
    });
    this.#value = null;
    notify("stored", `The stored ${this.described} is damaged, so it has been set aside.`);
  }

  /** @param {string} text */
  #parse(text) {
    try {
      const { version, ...stored } = JSON.parse(text);
      this.#isFromANewerPage = version > STORED_VERSION;
      if (!(version >= 1)) throw new TypeError("no version");
      if (!this.#isFromANewerPage) return this.read(stored);
      const effect = "It is left as it is, and your changes to it will not be saved.";
      notify("stored", `The stored ${this.described} is from a newer page. ${effect}`);
    } catch {
      this.setAside();
    }
    return null;
  }
}

/**
 * Return NAME for each stored key `folder/NAME`.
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

const persistenceMemory = new Memory("persistence", "request to keep data", (stored) => stored);

/** Warn if the storage is nearly full. The first time, also ask the browser never to clear it. */
export function safeguardStorage() {
  if (!persistenceMemory.value) {
    persistenceMemory.save({ asked: true }); // Firefox shows a prompt for every request
    navigator.storage?.persist?.().catch(() => {});
  }
  try {
    localStorage.setItem(`${PREFIX}probe`, " ".repeat(ROOM_WANTED));
    localStorage.removeItem(`${PREFIX}probe`);
  } catch (error) {
    const advice = "In All evenings, save a backup and then delete some old evenings.";
    if (isStorageFull(error) && !hasWarnedOfStorage)
      notify("room", `This browser's storage is nearly full. ${advice}`);
  }
}

let hasWarnedOfStorage = false;

/** @param {unknown} error */
const isStorageFull = (error) =>
  error instanceof DOMException && error.name === "QuotaExceededError";

/**
 * Call `use` on localStorage. If that fails, warn the user once and return null.
 * @type {<Out>(use: (storage: Storage) => Out) => Out | null}
 */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch (error) {
    const cause = `This browser${isStorageFull(error) ? "'s storage is full" : " refuses storage"}`;
    dropNotice("room");
    if (!hasWarnedOfStorage) notify("storage", `${cause}. Changes will be lost if you reload.`);
    hasWarnedOfStorage = true;
    return null;
  }
}
