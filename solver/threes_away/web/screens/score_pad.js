// A pad for entering a whole turn's score, by tapping or by typing.

import { RULES } from "../game/rules.js";
import { canBust, limitOf } from "../game/setting.js";
import { possibleScores, topScore } from "../game/turn.js";
import { numberPad } from "./dice.js";
import { button, mainButton } from "./dom.js";
import { redraw } from "./frame.js";

/** The digits typed so far. */
let typedScore = "";

export class ScorePad {
  /**
   * @param {Setting | null} setting What the player faced, or null to offer no Bust button.
   * @param {(score: Outcome) => void} onScore
   */
  constructor(setting, onScore) {
    this.setting = setting;
    /** @type {(score: Outcome) => () => void} */
    this.scoring = (score) => () => {
      typedScore = "";
      onScore(score);
    };
  }

  /** Forget any typed digits, and return whether there were some. */
  static clear() {
    const hadDigits = typedScore !== "";
    typedScore = "";
    return hadDigits;
  }

  keys() {
    const limit = this.setting ? limitOf(this.setting) : topScore();
    const keys = possibleScores().map((score) =>
      button(`score-${score}`, String(score), this.scoring(score), {
        className: score > limit ? "over" : "",
      }),
    );
    return numberPad("The final score", keys);
  }

  moonButton() {
    return RULES.moon !== "none" && button("moon", "Moon", this.scoring("moon"));
  }

  typedButton() {
    const score = Number(typedScore);
    return typedScore !== "" && mainButton(`Score ${score}`, this.scoring(score));
  }

  buttons() {
    const mayBust = this.setting && canBust(this.setting);
    const bust = mayBust && button("bust", "Bust", this.scoring("bust"), { className: "primary" });
    return [this.moonButton(), this.typedButton() || bust];
  }

  /** @param {number} digit */
  onDigit = (digit) => {
    const isAScore = (/** @type {string} */ text) => possibleScores().includes(Number(text));
    typedScore = [typedScore + digit, `${digit}`].find(isAScore) ?? "";
    redraw();
  };
}
