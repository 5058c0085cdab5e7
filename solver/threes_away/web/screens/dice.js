// Dice on the screen: the felt, the list of keeps, and the pads to tap.

import { canFlip, range, underside } from "../game/turn.js";
import { bold, box, button, element, group } from "./dom.js";
import { counted, lossText, valueText } from "./words.js";

// Cells of a 3 by 3 grid.
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
const KEEPS_SHOWN = 3;
const NO_WORD = "\u00a0";

/** @param {number} number */
function face(number) {
  /** @param {number} cell */
  const at = (cell) => `left:${26 + 24 * (cell % 3)}%;top:${26 + 24 * Math.floor(cell / 3)}%`;
  const pips = PIPS[number].map((cell) => element("i", { style: at(cell) }));
  return element("span", { className: "face", role: "img", "aria-label": number }, ...pips);
}

/**
 * @typedef {object} Felt
 * @property {State} turn
 * @property {Faces} dice As they are read.
 * @property {number} slots How many dice the throw has, counting any still to be tapped in.
 * @property {Picks | null} picks
 * @property {((picks: Picks) => void) | null} onPicks
 * @property {number | null} [mending] The place of the die that the next tap replaces.
 * @property {((place: number | null) => void) | null} [onMend]
 */

/** @param {Felt} felt */
export function feltOf(felt) {
  const { turn, dice, slots, picks } = felt;
  const aside = box(
    "aside",
    turn.kept.length ? "Aside" : "Nothing aside yet",
    ...turn.kept.map(face),
    turn.kept.length > 0 && bold(counted(turn.points, "point")),
  );
  const empty = range(dice.length, slots - 1).map((place) => {
    const isNext = place === dice.length && (felt.mending ?? null) === null;
    return box("slot", box("die", NO_WORD, box(isNext ? "face empty next" : "face empty")));
  });
  const thrown = dice.map((_, place) =>
    box("slot thrown", dieAt(felt, place), mendButton(felt, place)),
  );
  const kinds = ["tray", picks?.some(Boolean) && "chosen", felt.onMend && "mendable"];
  const tray = group(kinds.filter(Boolean).join(" "), "The throw", [...thrown, ...empty]);
  tray.id = "tray";
  return box("felt", aside, slots > 0 && tray);
}

/**
 * A tap keeps a die, the next turns it over if the rules allow, and the next lets it go.
 * @type {(felt: Felt, place: number) => HTMLElement}
 */
function dieAt({ dice, picks, onPicks, onMend }, place) {
  const [die, pick] = [dice[place], picks?.[place] ?? null];
  const isTurned = pick === underside(die);
  const nextPick = pick === null ? die : canFlip() && !isTurned ? underside(die) : null;
  const onTap = picks
    ? onPicks && (() => onPicks(picks.map((other, i) => (i === place ? nextPick : other))))
    : onMend && (() => onMend(place));
  const made = button(`die-${place}`, isTurned ? `Turn ${die}` : pick ? "Keep" : NO_WORD, onTap, {
    className: "die",
    "aria-label": `Die ${place + 1}, showing ${die}${isTurned ? `, turned to ${pick}` : ""}`,
    ...(picks && { "aria-pressed": pick !== null }),
  });
  made.append(face(pick ?? die));
  return made;
}

/** @type {(felt: Felt, place: number) => Part} */
function mendButton({ mending, onMend }, place) {
  if (!onMend) return null;
  return button(`mend-${place}`, "Mend", () => onMend(mending === place ? null : place), {
    className: "mend",
    "aria-label": `Mend die ${place + 1}`,
    "aria-pressed": mending === place,
  });
}

/**
 * The best few moves, and the player's own wherever it ranks.
 * @type {(setting: Setting, moves: Move[], own: Move | undefined, onMove?: (move: Move) => void) => Part}
 */
export function keepList(setting, moves, own, onMove) {
  const shown = moves.filter((move, place) => place < KEEPS_SHOWN || move === own);
  const rows = shown.map((move, place) => {
    const cost = move.loss ? `costs ${lossText(setting, move.loss)}` : place ? "as good" : "best";
    const mark = !onMove && move === own && element("em", {}, "yours");
    const cells = [
      element(
        "span",
        { className: "dice" },
        ...move.keep.map(face),
        !move.keep.length && "Skip",
        move.result === "bust" && element("em", { className: "warning" }, "bust"),
        mark,
      ),
      bold(valueText(setting, move.value)),
      element("span", { className: "cost" }, cost),
    ];
    if (!onMove) return box(move === own ? "own" : "", ...cells);
    const row = button(`keep-${place}`, null, () => onMove(move), { "aria-pressed": move === own });
    row.append(...cells);
    return row;
  });
  return group("keeps", "The best keeps", rows);
}

/** @type {(onDie: ((die: number) => void) | null) => HTMLElement} */
export function dicePad(onDie) {
  const keys = range(1, 6).map((die) =>
    button(`add-${die}`, face(die), onDie && (() => onDie(die)), { "aria-label": `Add a ${die}` }),
  );
  return group("pad", "Tap in the throw", keys);
}

const NUMBERS_AT_FIRST = 19;

/**
 * A button for each choice, with the rare high ones behind "More".
 * @type {(label: string, buttons: HTMLElement[]) => HTMLElement}
 */
export function numberPad(label, buttons) {
  if (buttons.length <= NUMBERS_AT_FIRST + 2) return group("numbers", label, buttons);
  const rare = buttons.slice(NUMBERS_AT_FIRST);
  const showRare = () => {
    more.replaceWith(...rare);
    rare[0].focus();
  };
  const more = button("more", "More", showRare, { className: "wide" });
  return group("numbers", label, [...buttons.slice(0, NUMBERS_AT_FIRST), more]);
}
