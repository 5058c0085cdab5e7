// Settling up: the stake, and who pays whom.

import { finishedGamesIn } from "../game/evening.js";
import { paymentsFor, winningsIn } from "../game/payments.js";
import { isMatch } from "../game/rules.js";
import { OpenEvening } from "../stored/open_evening.js";
import { box, button, element, paragraph, present } from "./dom.js";
import { canShare, copyText, shareOrCopy } from "./sharing.js";
import { countedGames, dayText, gameWord } from "./words.js";

/**
 * A stake as people type it, in its smallest coins: hundredths, unless it has finer digits.
 * @type {(text: string) => {coins: number, places: number, sign: string} | null}
 */
function stakeIn(text) {
  const found = /^(\p{Sc}?) ?(\d{0,5})(?:\.(\d{0,4})|,(\d{0,2}))? ?(\p{Sc}?)$/u.exec(
    text.trim() || "1",
  );
  if (!found) return null;
  const [, before, whole, afterPoint, afterComma, after] = found;
  const digits = (afterPoint ?? afterComma ?? "").replace(/0+$/, "").padEnd(2, "0");
  const coins = Number(whole + digits);
  return coins ? { coins, places: digits.length, sign: before || after } : null;
}

/** @type {(opened: OpenEvening) => string[] | null} A line for each payment, if the stake can be read. */
function paymentLines({ steps, evening }) {
  const stake = stakeIn(evening.stake);
  if (!stake) return null;
  const payments = paymentsFor(winningsIn(steps), stake.coins);
  const unit = 10 ** stake.places;
  const places = payments.every(({ amount }) => amount % unit === 0) ? 0 : stake.places;
  const lines = payments.map(
    ({ from, to, amount }) =>
      `${from} ${from === "You" ? "pay" : "pays"} ${to} ${stake.sign}${(amount / unit).toFixed(places)}`,
  );
  return lines.length ? lines : ["Nobody owes anything"];
}

/** @type {(opened: OpenEvening) => Part[]} */
function paymentsPart(opened) {
  const lines = paymentLines(opened);
  if (!lines) return [paragraph("warning", "Write the stake as a number, such as 2 or 0.50.")];
  const games = countedGames(finishedGamesIn(opened.steps).length);
  const title = `Threes Away, ${dayText(opened.evening)}: ${games} at a stake of ${opened.evening.stake.trim() || 1}`;
  const [text, described] = [[title, ...lines].join("\n"), "The list of payments"];
  return [
    element("ul", { id: "payments" }, ...lines.map((line) => element("li", {}, line))),
    box(
      "row",
      button("copy-payments", "Copy", () => copyText(text, described)),
      canShare({ text }) &&
        button("share-payments", "Share", () => shareOrCopy({ text }, text, described)),
    ),
  ];
}

/** @type {(opened: OpenEvening) => Part[]} */
export function settleParts(opened) {
  const payments = element(
    "div",
    { className: "stack", "aria-live": "polite" },
    ...paymentsPart(opened),
  );
  const stake = element("input", {
    id: "stake",
    type: "text",
    inputMode: "decimal",
    value: opened.evening.stake,
    placeholder: "1",
    maxLength: 14,
    autocomplete: "off",
    // Only the payments are drawn again, or a phone's keyboard would close.
    oninput: (/** @type {{target: HTMLInputElement}} */ { target }) => {
      if (!opened.amend({ stake: target.value })) return opened.commit({});
      payments.replaceChildren(...present(paymentsPart(opened)));
    },
  });
  const label = isMatch()
    ? "The stake: each puts it in for a match"
    : "The stake: what one ante is worth";
  const isUnfinished = !opened.last.game.winners.length && !("players" in opened.last.event);
  return [
    box("field", element("label", { htmlFor: "stake" }, label), stake),
    payments,
    isUnfinished && paragraph("small", `The last ${gameWord()} is unfinished, so it is left out.`),
  ];
}
