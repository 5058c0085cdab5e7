// Drawing the scene in view, with what every scene needs: progress, focus and speech.

import { storeSolved } from "../stored/preferences.js";
import { actionHeading, byId, element, focusOnAction, present } from "./dom.js";

const AT_ONCE_MS = 100; // a scene that takes longer to make shows its progress
const SLICE_MS = 80;
const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PX = 30;

/** @typedef {() => Scene | Work<Scene>} SceneMaker One that needs the solver is long work. */

/** @type {SceneMaker} */
let makeScene = () => ({ body: [] });
/** @type {Scene} */
let scene = { body: [] };
/** @type {Work<Scene> | null} */
let workInHand = null;
/** The control that had the focus before it was drawn away. */
let focusedId = "";

let [drawnView, wantedView] = ["", ""];

/** @type {(view: string, maker: SceneMaker) => void} */
export function showScene(view, maker) {
  wantedView = view;
  makeScene = maker;
  redraw();
}

export function redraw() {
  if (!workInHand) focusedId = document.activeElement?.id ?? "";
  const made = makeScene();
  if ("body" in made) return draw(made);
  workInHand = made;
  goOnWith(made, AT_ONCE_MS);
}

/** @type {(work: Work<Scene>, milliseconds: number) => void} */
function goOnWith(work, milliseconds) {
  if (work !== workInHand) return;
  let [step, share] = [work.next(), 0];
  for (const until = performance.now() + milliseconds; !step.done; step = work.next()) {
    share = Math.max(share, step.value ?? 0);
    if (performance.now() > until) {
      drawProgress(share);
      setTimeout(() => goOnWith(work, SLICE_MS));
      return;
    }
  }
  storeSolved();
  draw(step.value);
}

/** @param {number} share */
function drawProgress(share) {
  if (!byId("solving")) {
    const heading = actionHeading("Working out best play…");
    byId("body").replaceChildren(heading, element("progress", { id: "solving", value: 0 }));
    byId("dock").replaceChildren();
    byId("facing").textContent = "";
    byId("spoken").textContent = heading.textContent;
    byId("screen").setAttribute("aria-busy", "true");
  }
  const bar = /** @type {HTMLProgressElement} */ (byId("solving"));
  bar.value = Math.max(bar.value, share);
}

/** @param {Scene} next */
function draw(next) {
  const isNewPhase = next.phase !== scene.phase || wantedView !== drawnView;
  [scene, workInHand, drawnView] = [next, null, wantedView];
  byId("screen").setAttribute("aria-busy", "false");
  byId("body").replaceChildren(...present(scene.body));
  byId("dock").replaceChildren(...present(scene.dock ?? []));
  byId("facing").textContent = scene.facing ?? "";
  if (byId("spoken").textContent !== (scene.spoken ?? "")) {
    byId("spoken").textContent = scene.spoken ?? "";
  }
  if (focusedId && document.activeElement === document.body) {
    const again = document.getElementById(focusedId);
    if (again && !again.matches(":disabled")) again.focus({ preventScroll: true });
    else focusOnAction();
  }
  if (isNewPhase) bringNewsIntoSight();
}

/** Scroll to the answer, and to any verdict before it. The focus follows if it is left behind. */
function bringNewsIntoSight() {
  byId("body").scrollTop = 0;
  if (!byId("answer")) return byId("app").scrollTo(0, 0);
  const news = [byId("answer"), byId("action"), document.querySelector("#body > .verdict")];
  const shown = news.filter((part) => part instanceof HTMLElement);
  for (const part of shown) part.scrollIntoView({ block: "nearest" });
  const { top = 0, bottom = 0 } = document.activeElement?.getBoundingClientRect() ?? {};
  if (top < 0 || bottom > innerHeight) shown.at(-1)?.focus({ preventScroll: true });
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
    const mayRepeat =
      tap.target instanceof Element && tap.target.closest("#undo, #redo, [data-repeats]");
    if (scene.phase !== phaseBefore && !mayRepeat) last = placeOf(tap);
  });
}

/** @type {Record<string, string>} */
const BUTTON_OF_KEY = { Enter: "accept", Backspace: "undo", n: "restart", b: "bust" };

/** @param {KeyboardEvent} event */
export function onKey(event) {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || !(target instanceof Element)) return;
  if (target.matches("input[type=text], textarea") || workInHand) return;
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
