// Dice on the screen: the felt, the list of keeps, and the pads to tap.

import { canFlip, range, underside } from "../game/turn.js";
import { bold, box, button, element, group, paragraph, present } from "./dom.js";
import { counted, settingText, valueText } from "./words.js";

// Each face's pips, as cells of a 3 by 3 grid.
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
 * @property {Setting | null} setting Null while the position is still being asked for.
 * @property {string} [name] The player, if it is an opponent.
 * @property {string} [caption] Shown in place of the position.
 * @property {State} turn
 * @property {Faces} dice The faces that count, as `asRead` returns them.
 * @property {number} slots How many dice the throw has, counting any still to be tapped in.
 * @property {Picks | null} picks
 * @property {((picks: Picks) => void) | null} onPicks
 * @property {number | null} [editing] The index of the die that the next tap replaces.
 * @property {((place: number | null) => void) | null} [onEdit]
 */

/**
 * Draw the green panel with the throw, the dice already kept and the position.
 * @param {Felt} felt
 */
export function feltOf(felt) {
  const { setting, name, turn, dice, slots, picks } = felt;
  const position = felt.caption ?? (setting && settingText(setting, name));
  const aside = box(
    "aside",
    turn.kept.length ? "Kept" : "Nothing kept yet",
    ...turn.kept.map(face),
    turn.kept.length > 0 && bold(counted(turn.points, "point")),
  );
  const empty = range(dice.length, slots - 1).map((place) => {
    const isNext = place === dice.length && (felt.editing ?? null) === null;
    return box("slot", box("die", NO_WORD, box(isNext ? "face empty next" : "face empty")));
  });
  const thrown = dice.map((_, place) =>
    box("slot thrown", dieAt(felt, place), editButton(felt, place)),
  );
  const kinds = ["tray", picks?.some(Boolean) && "chosen", felt.onEdit && "editable"];
  const tray = group(kinds.filter(Boolean).join(" "), "The throw", [...thrown, ...empty]);
  tray.id = "tray";
  // The throw comes first, so that it does not move when the text below it wraps.
  return box("felt", slots > 0 && tray, aside, position && paragraph("position", position));
}

/**
 * Draw one die. A tap keeps it, the next turns it over if allowed, and the next releases it.
 * @type {(felt: Felt, place: number) => HTMLElement}
 */
function dieAt({ dice, picks, onPicks, onEdit }, place) {
  const [die, pick] = [dice[place], picks?.[place] ?? null];
  const isTurned = pick === underside(die);
  const nextPick = pick === null ? die : canFlip() && !isTurned ? underside(die) : null;
  const onTap = picks
    ? onPicks && (() => onPicks(picks.map((other, i) => (i === place ? nextPick : other))))
    : onEdit && (() => onEdit(place));
  const made = button(`die-${place}`, isTurned ? `Turn ${die}` : pick ? "Keep" : NO_WORD, onTap, {
    className: "die",
    "aria-label": `Die ${place + 1}, showing ${die}${isTurned ? `, turned to ${pick}` : ""}`,
    ...(picks && { "aria-pressed": pick !== null }),
  });
  made.append(face(pick ?? die));
  return made;
}

/** @type {(felt: Felt, place: number) => Part} */
function editButton({ editing, onEdit }, place) {
  if (!onEdit) return null;
  return button(`mend-${place}`, "Edit", () => onEdit(editing === place ? null : place), {
    className: "mend",
    "aria-label": `Edit die ${place + 1}`,
    "aria-pressed": editing === place,
  });
}

/**
 * List the best few moves, and the player's own wherever it ranks.
 * @type {(setting: Setting, moves: Move[], own: Move | undefined, onMove?: (move: Move) => void) => Part}
 */
export function keepList(setting, moves, own, onMove) {
  const shown = moves.filter((move, place) => place < KEEPS_SHOWN || move === own);
  const rows = shown.map((move, place) => {
    const mark = !onMove && move === own && element("em", {}, "yours");
    const bust = move.value > 0 ? "bust, but may replay" : "bust";
    const cells = [
      element(
        "span",
        { className: "dice" },
        ...move.keep.map(face),
        !move.keep.length && "Skip",
        move.result === "bust" && element("em", { className: "warning" }, bust),
        mark,
      ),
      !move.loss && element("span", { className: "small" }, place ? "as good" : "best"),
      bold(valueText(setting, move.value)),
    ];
    if (!onMove) return box(move === own ? "own" : "", ...cells);
    const row = button(`keep-${place}`, null, () => onMove(move), { "aria-pressed": move === own });
    row.append(...present(cells));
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
 * Lay out a pad of buttons, with the rare high ones behind "More".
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
