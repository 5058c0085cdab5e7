// Settling up: the stake, and who pays whom.

import { finishedGamesIn } from "../game/evening.js";
import { moneyText, parseStake, paymentsFor, winningsIn } from "../game/payments.js";
import { isMatch } from "../game/rules.js";
import { OpenEvening } from "../stored/open_evening.js";
import { box, button, element, paragraph, present } from "./dom.js";
import { canShare, copyText, shareOrCopy } from "./sharing.js";
import { countedGames, dayText, gameWord } from "./words.js";

/** @type {(opened: OpenEvening) => string[] | null} A line for each payment, if the stake can be read. */
function paymentLines({ steps, evening }) {
  const stake = parseStake(evening.stake);
  if (!stake) return null;
  const payments = paymentsFor(winningsIn(steps), stake.coins);
  const amounts = payments.map(({ amount }) => amount);
  const lines = payments.map(
    ({ from, to, amount }) =>
      `${from} ${from === "You" ? "pay" : "pays"} ${to} ${moneyText(amount, stake, amounts)}`,
  );
  return lines.length ? lines : ["Nobody owes anything"];
}

/** @type {(opened: OpenEvening) => Part[]} */
function paymentsPart(opened) {
  const lines = paymentLines(opened);
  if (!lines)
    return [paragraph("warning", "Write the stake as 2, 0.50 or 50p, and a thousand as 1000.")];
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
