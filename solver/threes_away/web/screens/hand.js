// The throw in a player's hand: tapping it in, mending it, and choosing what to keep.

import { allBust, isForced, moveFor, movesOf, valueAt } from "../game/advice.js";
import { picksFor } from "../game/moves.js";
import { RULES } from "../game/rules.js";
import { asRead, canFlip, isBound, sidesOf } from "../game/turn.js";
import { solvedFor } from "../solve/solved.js";
import { noteShown } from "../stored/record.js";
import { dicePad, feltOf, keepList } from "./dice.js";
import { actionHeading, bold, element, paragraph } from "./dom.js";
import { whyText } from "./verdicts.js";
import {
  acceptText,
  bestPlayText,
  counted,
  endText,
  keepText,
  lossText,
  UNSETTLED,
  valueMeaning,
  valueText,
  whyBustHasAChance,
} from "./words.js";

/**
 * @typedef {object} HandOptions
 * @property {boolean} advising Whether best play is shown.
 * @property {Fingering} fingering
 * @property {(fingering: Fingering) => void} onFingering
 * @property {(dice: Faces, fingering: Fingering) => void} [onDice] Given where real dice are tapped in.
 * @property {(move: Move, nextDice: Faces) => void} onKeep
 */

export class Hand {
  /**
   * @param {Drill} drill Its throw may be incomplete.
   * @param {HandOptions} options
   */
  constructor(drill, options) {
    const { picks, mending = null } = options.fingering;
    this.drill = drill;
    this.options = options;
    this.mending = mending;
    this.dice = asRead(drill.dice);
    this.moves = drill.dice.length === drill.turn.left ? movesOf(drill) : [];
    this.isForced = isForced(this.moves);
    this.picks = this.moves.length && !this.isForced ? (picks ?? this.#firstPicks()) : null;
    /** The move that the picks make, if they are legal. */
    this.move = this.picks ? moveFor(this.moves, this.picks) : this.moves.at(0);
    this.phase = `${drill.turn.left} ${drill.turn.skipped} ${this.moves.length} ${this.mending}`;
  }

  /** @returns {Picks} */
  #firstPicks() {
    if (this.options.advising) return picksFor(this.dice, this.moves[0].keep);
    return this.dice.map((die) => (isBound(die) ? die : null));
  }

  /** @param {Fingering} change Any mending ends, unless this names a die for it. */
  #touch(change) {
    this.options.onFingering({ ...this.options.fingering, mending: undefined, ...change });
  }

  /** @param {Faces} nextDice */
  keep(nextDice = []) {
    if (this.move) this.options.onKeep(this.move, nextDice);
  }

  /** Whether a die can be tapped in. The first of the next throw accepts the keep on show. */
  get takesADie() {
    if (!this.moves.length || this.mending !== null) return true;
    return this.move?.result === "throw" && (this.options.advising || this.move.keep.length > 0);
  }

  /** @param {number} die */
  addDie(die) {
    if (this.mending !== null) this.#mend(this.mending, die);
    else if (this.moves.length) this.keep([die]);
    else this.options.onDice?.([...this.drill.dice, die], {});
  }

  /**
   * Any keep of the player's own still holds, with the mended die in it if it was before.
   * @type {(place: number, die: number) => void}
   */
  #mend(place, die) {
    const dice = this.drill.dice.map((old, i) => (i === place ? die : old));
    const own = this.options.fingering.picks;
    const picks = own?.map((pick, i) => (i === place && pick ? asRead(dice)[i] : pick));
    this.options.onDice?.(dice, { picks });
  }

  /**
   * A key has no guard against a double press, so only Enter accepts a keep.
   * @param {number} digit
   */
  onDigit = (digit) => {
    const face = digit || RULES.zero_face;
    if (face > 6) return;
    if (!this.options.onDice) this.#pickFace(face);
    else if (!this.moves.length || this.mending !== null) this.addDie(face);
  };

  /**
   * Keep one more die on this face, turning one over if need be. With none left, let them all go.
   * @param {number} face
   */
  #pickFace(face) {
    const { picks, dice } = this;
    if (!picks) return;
    const free = [...dice.keys()].filter((i) => !picks[i] && sidesOf(dice[i]).includes(face));
    const place = free.find((i) => dice[i] === face) ?? free.at(0);
    const more = picks.map((pick, i) => (i === place ? face : pick));
    this.#touch({ picks: free.length ? more : picks.map((pick) => (pick === face ? null : pick)) });
  }

  felt() {
    return feltOf({
      turn: this.drill.turn,
      dice: this.dice,
      slots: this.drill.turn.left,
      picks: this.picks,
      onPicks: (picks) => this.#touch({ picks }),
      mending: this.mending,
      onMend: this.options.onDice && ((mending) => this.#touch({ mending: mending ?? undefined })),
    });
  }

  pad() {
    const pad = dicePad(this.takesADie ? (die) => this.addDie(die) : null);
    // The next throw may well begin with a pair.
    pad.toggleAttribute("data-repeats", this.mending === null && Number(this.move?.after.left) > 1);
    return pad;
  }

  get acceptLabel() {
    return this.move ? acceptText(this.move) : "Keep";
  }

  get action() {
    const { drill, moves } = this;
    const wanted = drill.turn.left - drill.dice.length;
    if (this.mending !== null) return `Tap what die ${this.mending + 1} really shows`;
    if (wanted && drill.dice.length) return `${wanted} more to tap in`;
    if (wanted) return wanted === 1 ? "Tap in the last die" : `Tap in the ${wanted} dice you threw`;
    if (this.isForced && !allBust(moves)) return endText(drill.setting, moves[0].after);
    if (!this.isForced && !this.options.advising) return "Which dice do you keep?";
    return (this.move === moves[0] ? "" : "Best: ") + bestPlayText(drill, moves);
  }

  answer() {
    const { setting, turn } = this.drill;
    const best = this.moves.at(0);
    const value = best?.value ?? valueAt(setting, turn);
    const { advising } = this.options;
    const data = advising && { "data-keep": best?.keep.join("") ?? "", "data-value": value };
    const note = this.#note();
    if (advising && this.moves.some((move) => move.loss > 0)) noteShown(this.drill);
    return element(
      "div",
      { id: "answer", ...data },
      actionHeading(this.action),
      advising && worthLine(setting, value, best?.result === "bust"),
      note && element("p", { id: "own", className: advising ? "warning" : "" }, note),
      solvedFor(setting).isUnsettled && paragraph("small unsettled", UNSETTLED),
    );
  }

  #note() {
    const { move, drill } = this;
    if (!this.picks) return "";
    const fewest = drill.turn.skipped ? "two dice, after a skip" : "one die";
    const zeros = RULES.keep_zeros ? `, and every ${RULES.zero_face}` : "";
    const turning = canFlip() ? " Tap a die again to turn it over." : "";
    if (!move) return `Tap at least ${fewest}${zeros}.${turning}`;
    if (!this.options.advising) return `Tap a die to keep it.${turning}`;
    if (move === this.moves[0]) return "";
    const [loss, value] = [
      lossText(drill.setting, move.loss),
      valueText(drill.setting, move.value),
    ];
    if (!move.loss) return `Keeping ${keepText(move.keep)} is as good (${value}).`;
    const why = whyText(drill.setting, this.moves[0], move);
    return `Keeping ${keepText(move.keep)} costs ${loss} (${value}). ${why}`;
  }

  keeps() {
    if (!this.picks || !this.options.advising) return null;
    /** @param {Move} move */
    const choose = (move) => this.#touch({ picks: picksFor(this.dice, move.keep) });
    return keepList(this.drill.setting, this.moves, this.move, choose);
  }

  get spoken() {
    const { turn } = this.drill;
    const aside = turn.kept.length ? `${counted(turn.points, "point")} aside. ` : "";
    const thrown = this.moves.length ? `Thrown: ${this.dice.join(", ")}. ` : "";
    const lines = [...this.answer().children].map((line) => line.textContent?.replace(/\.$/, ""));
    return `${aside}${thrown}${lines.join(". ")}.`;
  }

  /** While a throw is tapped in, only its count is news. */
  get isPartlyIn() {
    return this.drill.dice.length > 0 && !this.moves.length;
  }
}

/** @type {(setting: Setting, value: number, isBust: boolean) => HTMLElement} */
export function worthLine(setting, value, isBust) {
  const why = isBust && value > 0 && whyBustHasAChance(setting);
  return element("p", { id: "worth" }, bold(valueText(setting, value)), valueMeaning(setting), why);
}
