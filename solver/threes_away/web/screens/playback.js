// Show the computer opponents' throws and keeps, one at a time.
//
// Their moves are already made and stored, so skipping ahead or reloading changes nothing. A frame
// replaces only its own elements, because a full redraw would swallow a tap that is in progress.

import { endsTurn, moverOf } from "../game/evening.js";
import { settingOf } from "../game/game.js";
import { picksFor } from "../game/moves.js";
import { limitOf } from "../game/setting.js";
import { afterKeep, asRead } from "../game/turn.js";
import { boardOf, storyOf } from "./board.js";
import { feltOf } from "./dice.js";
import { actionHeading, byId, element, focusOnAction, paragraph } from "./dom.js";
import { redraw } from "./frame.js";
import { keepText } from "./words.js";

/** @import {OpenEvening} from "../stored/open_evening.js" */
/** @typedef {{index: number, showsKeep: boolean}} PlaybackFrame `index` is that of a step. */

const THROW_MS = 650;
const KEEP_MS = 950;
const END_OF_TURN_MS = 1900;

/**
 * The frames still to show, and the events of the evening that they belong to.
 * @type {{events: Happening[], frames: PlaybackFrame[]}}
 */
let playback = { events: [], frames: [] };
let playbackTimer = 0;

/**
 * Queue the steps from index `first` on. If the player's turn ended just before, that comes first.
 * @type {(play: OpenEvening, first: number) => void}
 */
export function startPlayback({ steps, evening }, first) {
  const throws = [...steps.keys()].filter(
    (index) => index >= first && "keep" in steps[index].event,
  );
  const frames = throws.flatMap((index) =>
    [false, true].map((showsKeep) => ({ index, showsKeep })),
  );
  if (frames.length && endsTurn(steps[first - 1]))
    frames.unshift({ index: first - 1, showsKeep: true });
  playback = { events: evening.events, frames };
}

/** @param {OpenEvening} play Undo gives it other events, which ends the playback. */
export const isPlayingBack = (play) =>
  playback.events === play.evening.events && playback.frames.length > 0;

export function skipPlayback() {
  playback.frames = [];
  redraw();
}

/**
 * Draw a step's throw, before or after its keep.
 * @type {(step: Step, showsKeep: boolean, caption?: string) => HTMLElement}
 */
export function feltOfStep(step, showsKeep, caption) {
  const { event, before, me } = step;
  const [dice, keep] = "keep" in event ? [asRead(event.dice), event.keep] : [[], []];
  const felt = feltOf({
    setting: settingOf(before),
    name: moverOf(step) === me ? undefined : moverOf(step),
    caption,
    turn: showsKeep ? afterKeep(before.turn, keep) : before.turn,
    dice,
    slots: dice.length,
    picks: showsKeep ? picksFor(dice, keep) : null,
    onPicks: null,
  });
  felt.classList.toggle("rolling", !showsKeep);
  return felt;
}

/** @type {(step: Step, showsKeep: boolean) => HTMLElement} */
function captionOf(step, showsKeep) {
  const { event, before, played, me } = step;
  const keep = "keep" in event ? event.keep : [];
  /** @param {string} verb */
  const does = (verb) => (moverOf(step) === me ? `You ${verb}` : `${moverOf(step)} ${verb}s`);
  const action = keep.length ? `${does("keep")} ${keepText(keep)}` : does("skip");
  const isBust = endsTurn(step) && played.outcomes.at(-1) === "bust";
  const bust = `That makes ${afterKeep(before.turn, keep).points}, which is over ${limitOf(settingOf(before))}.`;
  const result = [...(isBust ? [bust] : []), ...storyOf([step])].join(" ");
  return element(
    "div",
    { id: "answer" },
    actionHeading(showsKeep ? action : `${does("throw")}…`),
    showsKeep && result && paragraph("", result),
  );
}

/** @type {(play: OpenEvening, frame: PlaybackFrame) => HTMLElement[]} */
function partsOfFrame({ steps }, { index, showsKeep }) {
  return [
    ...boardOf(steps.slice(0, index)),
    feltOfStep(steps[index], showsKeep),
    captionOf(steps[index], showsKeep),
  ];
}

/**
 * Return the current frame's elements. They advance by themselves while they are on the screen.
 * @param {OpenEvening} play
 */
export function playbackParts(play) {
  const [frame] = playback.frames;
  const parts = partsOfFrame(play, frame);
  const advance = () => {
    if (!parts[0].isConnected) return;
    playback.frames.shift();
    if (!playback.frames.length) return redraw();
    const hadFocus = document.activeElement === byId("action");
    parts[0].before(...playbackParts(play));
    for (const part of parts) part.remove();
    if (hadFocus) focusOnAction();
  };
  const keepMs = endsTurn(play.steps[frame.index]) ? END_OF_TURN_MS : KEEP_MS;
  clearTimeout(playbackTimer);
  playbackTimer = setTimeout(advance, frame.showsKeep ? keepMs : THROW_MS);
  return parts;
}
