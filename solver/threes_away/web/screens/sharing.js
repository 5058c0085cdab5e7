// Getting text out of the page. An installed iPhone app may not download, so it can share or copy.

import { rulesWith } from "../game/house_rules.js";
import { logOf } from "../game/log.js";
import { underRules } from "../game/rules.js";
import { memoryOfEvening } from "../stored/ledger.js";
import { OpenEvening } from "../stored/open_evening.js";
import { box, button, element } from "./dom.js";
import { redraw } from "./frame.js";
import { notify } from "./notices.js";

/** @type {(text: string, described: string) => Promise<void>} */
export async function copyText(text, described) {
  try {
    await navigator.clipboard.writeText(text);
    notify("copy", `${described} is copied.`);
  } catch {
    const field = element("textarea", { value: text, readOnly: true, "aria-label": described });
    notify("copy", "This browser would not copy it, so here it is to copy yourself.", field);
  }
}

/** @param {ShareData} data */
export const canShare = (data) => Boolean(navigator.canShare?.(data));

/** @type {(data: ShareData, text: string, described: string) => Promise<void>} */
export async function shareOrCopy(data, text, described) {
  try {
    await navigator.share(data);
  } catch (error) {
    const wasCalledOff = error instanceof DOMException && error.name === "AbortError";
    if (!wasCalledOff) await copyText(text, described);
  }
}

/** @param {File} file */
function download(file) {
  const href = URL.createObjectURL(file);
  element("a", { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Buttons that hand over an evening's log, which is written only when one is pressed.
 * @param {string} id
 */
export function logButtons(id) {
  /** @type {(use: (text: string, file: File) => void) => () => void} */
  const withLog = (use) => () => {
    const { rules = {}, day } = memoryOfEvening(id).value ?? {};
    const text = underRules(rulesWith(rules), () => {
      const opened = OpenEvening.of(id);
      return opened && logOf(opened.steps);
    });
    if (text) use(text, new File([text], `threes-${day ?? "undated"}.csv`, { type: "text/csv" }));
    else redraw();
  };
  const share = withLog((text, file) => shareOrCopy({ files: [file] }, text, "The log"));
  const anyLog = new File([], "log.csv", { type: "text/csv" });
  return box(
    "row",
    canShare({ files: [anyLog] }) && button("share-log", "Share the log", share),
    button(
      "save-log",
      "Save the log",
      withLog((_, file) => download(file)),
    ),
    button(
      "copy-log",
      "Copy the log",
      withLog((text) => copyText(text, "The log")),
    ),
  );
}
