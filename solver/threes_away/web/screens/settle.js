// Settling up one evening or several: the stakes, the standings, and who pays whom.

import { shareANight } from "../game/nights.js";
import { moneyText, parseStake } from "../game/payments.js";
import { addUpEvenings, resultsOfEvening } from "../game/totals.js";
import { total } from "../game/turn.js";
import { eveningsWithIds, partsOfNight, updateEvening, withStepsOf } from "../stored/ledger.js";
import { box, button, element, paragraph, present, textTable } from "./dom.js";
import { eveningTitle, nameOrYou } from "./ledger_words.js";
import { withOwnerNamed } from "./owner_name.js";
import { canShare, copyText, shareOr } from "./sharing.js";
import { counted, countedGames, dayText, listed, rounded } from "./words.js";

/**
 * @typedef {{stake: string, evenings: ListedEvening[]}} StakeGroup Evenings that share one stake field.
 * @typedef {NonNullable<ReturnType<typeof addUpEvenings>>} Totals
 */

/**
 * Group evenings by their stake. One with no stake takes that of the others, or of its own night.
 * @type {(evenings: ListedEvening[]) => StakeGroup[]}
 */
function stakeGroups(evenings) {
  const hasStake = (/** @type {Evening} */ { stake }) => stake.trim() !== "";
  const usual = evenings.find(hasStake) ?? partsOfNight(evenings[0]).find(hasStake);
  /** @type {Map<string, ListedEvening[]>} */
  const groups = new Map();
  for (const evening of evenings) {
    const text = evening.stake.trim() || (usual?.stake.trim() ?? "");
    groups.set(text, [...(groups.get(text) ?? []), evening]);
  }
  return [...groups].map(([stake, evenings]) => ({ stake, evenings }));
}

/** @type {WeakMap<Happening[], ReturnType<typeof resultsOfEvening> | null>} */
const resultsByEvents = new WeakMap();

/** @param {ListedEvening} evening The results are cached, since each key typed in a stake needs them. */
function cachedResults(evening) {
  const results = resultsByEvents.get(evening.events) ?? withStepsOf(evening, resultsOfEvening);
  resultsByEvents.set(evening.events, results);
  return results;
}

/** @param {StakeGroup[]} groups Return their evenings, the oldest first, with results and stakes. */
const resultsByEvening = (groups) =>
  groups
    .flatMap(({ stake, evenings }) =>
      evenings.flatMap((evening) => {
        const results = cachedResults(evening);
        return results ? [{ evening, results, stake: parseStake(stake) }] : [];
      }),
    )
    .sort((a, b) => a.evening.began - b.evening.began);

/** @type {(found: ReturnType<typeof resultsByEvening>) => Totals | string} A string says what is wrong. */
function totalsOrProblem(found) {
  const staked = found.flatMap(({ results, stake }) => (stake ? [{ results, stake }] : []));
  if (staked.length < found.length)
    return "Write the stake as 2, 0.50 or 50p, and a thousand as 1000.";
  return addUpEvenings(staked) ?? "The stakes are in different currencies. Write them all in one.";
}

/** @param {Totals} totals */
function paymentLines({ payments, unit }) {
  const amounts = payments.map(({ amount }) => amount);
  const lines = payments.map(
    ({ from, to, amount }) =>
      `${from} ${from === "You" ? "pay" : "pays"} ${nameOrYou(to)} ${moneyText(amount, unit, amounts)}`,
  );
  return lines.length ? lines : ["Nobody owes anything"];
}

/** @param {Totals} totals */
function seasonTable({ standings, unit }) {
  const amounts = standings.map(({ coins }) => coins);
  const rows = standings.map(({ name, games, won, coins }) => [
    name,
    `${rounded(won)} of ${games}`,
    (coins > 0 ? "+" : coins < 0 ? "−" : "") + moneyText(Math.abs(coins), unit, amounts),
  ]);
  return Object.assign(textTable([["Player", "Wins", "Money"], ...rows]), { id: "standings" });
}

/** @param {StakeGroup[]} groups Return the text that Copy and Share hand over. */
function settlementText(groups) {
  // The owner may just have given their name, so the evenings are read again.
  const found = resultsByEvening(
    groups.map(({ stake, evenings }) => ({
      stake,
      evenings: eveningsWithIds(evenings.map(({ id }) => id)),
    })),
  );
  const totals = totalsOrProblem(found);
  const nights = found.filter(
    ({ evening }, index) => !index || !shareANight(evening, found[index - 1].evening),
  );
  const days = [
    ...new Set(nights.map(({ evening }) => (evening.day ? dayText(evening) : "undated"))),
  ];
  const when = days.length > 2 ? `${days[0]} to ${days.at(-1)}` : listed(days);
  const games = [false, true].flatMap((areMatches) => {
    const ofKind = found.filter(({ evening }) => Boolean(evening.rules.rounds) === areMatches);
    const count = total(ofKind.map(({ results }) => results.games));
    return ofKind.length ? [countedGames(count, areMatches)] : [];
  });
  const stakes = [...new Set(groups.map(({ stake }) => stake.trim() || "1"))];
  const at = `${stakes.length > 1 ? "stakes" : "a stake"} of ${listed(stakes)}`;
  const lines = typeof totals === "string" ? [totals] : paymentLines(totals);
  return [`Threes Away, ${when}: ${listed(games)} at ${at}`, ...lines].join("\n");
}

/** @type {(groups: StakeGroup[]) => Part[]} */
function paymentsParts(groups) {
  const [found, described] = [resultsByEvening(groups), "The list of payments"];
  const totals = totalsOrProblem(found);
  if (typeof totals === "string") return [paragraph("warning", totals)];
  const ids = found.map(({ evening }) => evening.id);
  /** @type {(send: (text: string) => void) => () => void} */
  const sending = (send) => () => withOwnerNamed(ids, () => send(settlementText(groups)));
  const copy = sending((text) => copyText(text, described));
  const share = sending((text) => shareOr({ text }, () => copyText(text, described)));
  const unfinished = found.filter(({ results }) => results.isUnfinished);
  const areMatches = unfinished.every(({ evening }) => evening.rules.rounds);
  const leftOut = countedGames(unfinished.length, areMatches).replace(" ", " unfinished ");
  return [
    element(
      "ul",
      { id: "payments" },
      ...paymentLines(totals).map((line) => element("li", {}, line)),
    ),
    unfinished.length > 0 && paragraph("small", `This leaves out ${leftOut}.`),
    box(
      "row",
      button("copy-payments", "Copy", copy),
      canShare({ text: described }) && button("share-payments", "Share", share),
    ),
    ...(found.length > 1 ? [element("h3", {}, "Standings"), seasonTable(totals)] : []),
  ];
}

/** @type {(group: StakeGroup, isTheOnlyOne: boolean) => string} */
function stakeLabel({ evenings }, isTheOnlyOne) {
  const units = new Set(evenings.map(({ rules }) => (rules.rounds ? "match" : "ante")));
  if (isTheOnlyOne) return `The stake for each ${[...units].sort().join(" or ")}`;
  const others = evenings.length > 1 ? ` and ${counted(evenings.length - 1, "other evening")}` : "";
  return `The stake for ${eveningTitle(evenings[0])}${others}`;
}

/** @type {(evenings: ListedEvening[]) => Part[]} Return the stake fields and the payments. */
export function settleParts(evenings) {
  const groups = stakeGroups(evenings);
  const properties = { className: "stack", "aria-live": "polite" };
  const payments = element("div", properties, ...paymentsParts(groups));
  const fields = groups.map((group, index) => {
    const id = index ? `stake-${index}` : "stake";
    const field = element("input", {
      id,
      type: "text",
      value: group.stake,
      placeholder: "1",
      maxLength: 14,
      autocomplete: "off",
      autocapitalize: "off",
      // Redrawing the field itself would close a phone's keyboard.
      oninput: (/** @type {{target: HTMLInputElement}} */ { target }) => {
        group.stake = target.value;
        for (const each of group.evenings) updateEvening(each.id, () => ({ stake: target.value }));
        payments.replaceChildren(...present(paymentsParts(groups)));
      },
    });
    const label = element("label", { htmlFor: id }, stakeLabel(group, groups.length === 1));
    return box("field stake", label, field);
  });
  return [...fields, payments];
}
