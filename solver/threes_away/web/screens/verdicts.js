// A verdict in words: what a keep cost, and the chances that decide it.

import { outlookAfter } from "../game/advice.js";
import { canBust, goalOf } from "../game/setting.js";
import { asRead, topScore } from "../game/turn.js";
import { element, paragraph } from "./dom.js";
import { capitalised, keepText, listed, lossText, percent, valueText } from "./words.js";

/** @import {Verdict} from "../game/advice.js" */

/** @type {Record<MistakeKind, string>} */
export const KIND_NAMES = {
  stopped_too_soon: "stopping too soon",
  threw_on_too_long: "throwing on too long",
  kept_too_many: "keeping a die that should go back",
  kept_too_few: "throwing back a die that should stay",
  wrong_dice: "keeping the wrong dice",
};

/** @type {(setting: Setting, move: Move) => string} */
function prospectText(setting, move) {
  const { lead, tie, moon, holds, mean } = outlookAfter(setting, move);
  const [isLast, score] = [setting.seat === (setting.players ?? 1), move.after.points];
  const moons = moon > 0 && `makes the moon ${percent(moon)} of the time`;
  if (move.result === "moon") return "is the moon";
  if (move.result === "bust") return "goes bust";
  if (setting.totals || goalOf(setting) === "average") {
    const scores = move.result === "stop" ? `scores ${score}` : `averages ${mean.toFixed(1)}`;
    const inTheEnd = setting.totals ? `, for a ${valueText(setting, move.value)} chance` : "";
    return listed([scores.replace("-", "−"), ...(moons ? [moons] : [])]) + inTheEnd;
  }
  if (move.result === "stop" && !lead) return `ties, which is worth ${percent(move.value)}`;
  const wins = `wins ${percent(holds)} of the time`;
  if (move.result === "stop") return `leads with ${score}${isLast ? "" : `, which ${wins}`}`;
  const chances = [`leads ${percent(lead)} of the time`, tie > 0 && `ties ${percent(tie)}`, moons];
  if (!canBust(setting)) chances[0] = `averages ${(mean + moon * 2 * topScore()).toFixed(1)}`;
  const text = listed(chances.filter((part) => part !== false));
  return isLast || !lead ? text : `${text}, and such a lead ${wins}`;
}

/** @type {(setting: Setting, best: Move, other: Move) => string} */
function deciderText(setting, best, other) {
  const [ofBest, ofOther] = [outlookAfter(setting, best), outlookAfter(setting, other)];
  if (ofBest.moon - ofOther.moon >= other.loss) return " The moon is the reason.";
  if (!setting.totals || ofBest.mean <= ofOther.mean) return "";
  const style = ofBest.variance > ofOther.variance ? "the gamble" : "the safer play";
  return ` With these totals, ${style} wins more often.`;
}

/**
 * Why the best move is better than another.
 * @type {(setting: Setting, best: Move, other: Move) => string}
 */
export function whyText(setting, best, other) {
  /** @param {Move} move */
  function deed({ keep, after }) {
    if (!keep.length) return "skipping";
    const isTheOnlyStop = !after.left && best.after.left !== other.after.left;
    return isTheOnlyStop ? "stopping" : `keeping ${keepText(keep).replaceAll(" ", "\u00a0")}`;
  }
  const [first, second] = [best, other].map(
    (move) => `${deed(move)} ${prospectText(setting, move)}`,
  );
  return `${capitalised(first)}; ${second}.${deciderText(setting, best, other)}`;
}

/** @param {Verdict} verdict */
export function verdictText({ setting, dice, made, best }) {
  const deed = `From ${asRead(dice).join(" ")} you kept ${keepText(made.keep)}`;
  if (!made.loss) return `✓ ${deed}: best play.`;
  const better = best.keep.length ? `keep ${keepText(best.keep)}` : "skip";
  const cost = lossText(setting, made.loss);
  return `✗ ${deed}, which cost ${cost}. Best was to ${better}. ${whyText(setting, best, made)}`;
}

/** @param {Verdict} verdict */
export const verdictLine = (verdict) =>
  element(
    "p",
    { className: verdict.made.loss ? "verdict warning" : "verdict", tabIndex: -1 },
    verdictText(verdict),
  );

/**
 * A screen's parts, with a word on what "pts" are after the first that has any.
 * @param {Part[]} parts
 */
export function explainingPoints(parts) {
  const place = parts.findIndex(
    (part) => part instanceof Node && part.textContent?.includes(" pts"),
  );
  const note = paragraph("small pts", "pts are percentage points of your chance to win.");
  return place < 0 ? parts : [...parts.slice(0, place + 1), note, ...parts.slice(place + 1)];
}
