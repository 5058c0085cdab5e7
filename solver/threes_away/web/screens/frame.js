// Drawing the scene in view, with what every scene needs: focus, speech, notices and history.

import { button, byId, element, paragraph, present } from "./dom.js";

const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PX = 30;

/** @type {() => Scene} */
let makeScene = () => ({ body: [] });
/** @type {Scene} */
let scene = makeScene();

/** @param {() => Scene} maker */
export function showScene(maker) {
  makeScene = maker;
  redraw();
  byId("body").scrollTop = 0;
}

export function redraw() {
  const [focused, phase] = [document.activeElement, scene.phase];
  scene = makeScene();
  byId("body").replaceChildren(...present(scene.body));
  byId("dock").replaceChildren(...present(scene.dock ?? []));
  if (byId("spoken").textContent !== (scene.spoken ?? "")) {
    byId("spoken").textContent = scene.spoken ?? "";
  }
  if (scene.phase !== phase) {
    byId("body").scrollTop = 0;
    byId("answer")?.scrollIntoView({ block: "nearest" });
  }
  if (focused && !focused.isConnected) {
    const again = document.getElementById(focused.id);
    if (again && !again.matches(":disabled")) again.focus({ preventScroll: true });
    else focusOnAction();
  }
}

const focusOnAction = () => (byId("action") ?? byId("body")).focus({ preventScroll: true });

/**
 * A message that stays until it is closed, or replaced by another on its topic.
 * @type {(topic: string, text: string, more?: Part) => void}
 */
export function notify(topic, text, more) {
  dropNotice(topic);
  const close = () => {
    dropNotice(topic);
    focusOnAction();
  };
  const parts = [paragraph("", text), more, button(`close-${topic}`, "Close", close)];
  byId("notices").append(element("div", { id: `notice-${topic}`, role: "alert" }, ...parts));
}

/** @param {string} topic */
export const dropNotice = (topic) => document.getElementById(`notice-${topic}`)?.remove();

/**
 * Put a hash in the address bar. Back returns to the last one that was a step.
 * @type {(hash: string, isStep: boolean) => void}
 */
export function setAddress(hash, isStep) {
  try {
    if (isStep && hash !== location.hash) history.pushState(null, "", hash);
    else history.replaceState(null, "", hash);
  } catch {
    // Some previews forbid it, and nothing else depends on it.
  }
}

/** A tap that gives the controls a new meaning must not be followed by its own echo. */
export function guardAgainstDoubleTaps() {
  let [phaseBefore, last] = [scene.phase, { time: -Infinity, x: 0, y: 0 }];
  /** @param {MouseEvent} tap */
  const placeOf = (tap) => ({ time: tap.timeStamp, x: tap.clientX, y: tap.clientY });
  /** @param {MouseEvent} tap */
  const ignoreEcho = (tap) => {
    phaseBefore = scene.phase;
    const isNear = Math.hypot(tap.clientX - last.x, tap.clientY - last.y) < DOUBLE_TAP_PX;
    if (tap.detail === 0 || !isNear || tap.timeStamp - last.time > DOUBLE_TAP_MS) return;
    tap.stopPropagation();
    tap.preventDefault();
  };
  byId("screen").addEventListener("click", ignoreEcho, { capture: true });
  byId("screen").addEventListener("click", (tap) => {
    const mayRepeat = tap.target instanceof Element && tap.target.closest("#undo, [data-repeats]");
    if (scene.phase !== phaseBefore && !mayRepeat) last = placeOf(tap);
  });
}

/** @type {Record<string, string>} */
const BUTTON_OF_KEY = { Enter: "accept", Backspace: "undo", n: "restart", b: "bust" };

/** @param {KeyboardEvent} event */
export function onKey(event) {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || !(target instanceof Element)) return;
  if (target.matches("input[type=text]")) return;
  const pressed = byId(BUTTON_OF_KEY[key] ?? BUTTON_OF_KEY[key.toLowerCase()] ?? "");
  if (key === "Enter" && event.repeat) {
    event.preventDefault();
  } else if (/^\d$/.test(key) && scene.onDigit) {
    event.preventDefault(); // or a menu with the focus would take the digit as a choice
    scene.onDigit(Number(key));
    focusOnAction(); // so that Enter then accepts, whatever was pressed before
  } else if (pressed && !(key === "Enter" && target.matches("button, select, a"))) {
    event.preventDefault();
    pressed.click();
  }
}
