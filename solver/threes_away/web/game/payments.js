// Settling up: who pays whom, by the method that docs/logs.md gives for `threes review --stake`.

import { finishedGamesIn } from "./evening.js";
import { isMatch } from "./rules.js";
import { total } from "./turn.js";

const PARTS = 840; // of an ante. A pot splits into whole parts among any 2 to 8 players.
const HUNDREDTHS = ["c", "p", "¢"];

/**
 * Parse a stake such as "2", "0,50", "€2" or "50p", as `threes review --stake` does. Return it as a
 * whole number of coins with `places` decimal places, or null if it is unreadable or ambiguous.
 * @type {(text: string) => {coins: number, places: number, sign: string} | null}
 */
export function parseStake(text) {
  const found = /^(\p{Sc}?) ?(\d{0,5})(?:\.(\d{0,4})|,(\d{0,2}))? ?([\p{Sc}cp]?)$/u.exec(
    text.trim().toLowerCase() || "1",
  );
  if (!found) return null;
  const [, before, whole, afterPoint, afterComma, after] = found;
  const mayBeThousands = /^[1-9]\d{0,2}\.\d\d0$/.test(`${whole}.${afterPoint}`);
  if (mayBeThousands || (before && after)) return null;
  const sign = before || after;
  const shift = HUNDREDTHS.includes(sign) ? 2 : 0;
  const digits = (afterPoint ?? afterComma ?? "").replace(/0+$/, "").padEnd(2 - shift, "0");
  const coins = Number(whole + digits);
  return coins ? { coins, places: digits.length + shift, sign } : null;
}

/**
 * Format an amount in coins, as in "€2.50" or "250p". Decimals are left out if every one of
 * `amounts` is whole.
 * @type {(amount: number, stake: {places: number, sign: string}, amounts: number[]) => string}
 */
export function moneyText(amount, { places, sign }, amounts) {
  const isHundredths = HUNDREDTHS.includes(sign);
  const decimals = isHundredths ? places - 2 : places;
  const unit = 10 ** decimals;
  const number = (amount / unit).toFixed(amounts.every((each) => each % unit === 0) ? 0 : decimals);
  return isHundredths ? number + sign : sign + number;
}

/**
 * Each player's winnings in stakes. In a match, each stakes one, and the winners share them.
 * @param {Step[]} steps
 */
export function winningsIn(steps) {
  /** @type {Map<string, number>} */
  const winnings = new Map();
  for (const { names, game } of finishedGamesIn(steps)) {
    for (const [player, name] of names.entries()) {
      const won = isMatch() ? game.balances[player] * names.length - 1 : game.balances[player];
      winnings.set(name, (winnings.get(name) ?? 0) + won);
    }
  }
  return winnings;
}

/**
 * Winnings in whole coins that still sum to 0: the largest remainders are rounded up.
 * @type {(winnings: Map<string, number>, stake: number) => {name: string, coins: number}[]}
 */
function inCoins(winnings, stake) {
  const sums = [...winnings].map(([name, won]) => {
    const parts = Math.round(won * PARTS) * stake;
    const coins = Math.floor(parts / PARTS);
    return { name, coins, remainder: parts - coins * PARTS };
  });
  const spare = -total(sums.map(({ coins }) => coins));
  for (const sum of [...sums].sort((a, b) => b.remainder - a.remainder).slice(0, spare))
    sum.coins++;
  return sums;
}

/**
 * Few payments that settle these winnings, largest first. The stake and amounts are in coins.
 * @type {(winnings: Map<string, number>, stake: number) => {from: string, to: string, amount: number}[]}
 */
export function paymentsFor(winnings, stake) {
  const sums = inCoins(winnings, stake);
  const payments = [];
  for (;;) {
    const debtors = sums.filter(({ coins }) => coins < 0).sort((a, b) => a.coins - b.coins);
    const creditors = sums.filter(({ coins }) => coins > 0).sort((a, b) => b.coins - a.coins);
    if (!debtors.length) return payments.sort((a, b) => b.amount - a.amount);
    /** @param {{coins: number}} debtor */
    const dueJustThat = (debtor) => creditors.find(({ coins }) => coins === -debtor.coins);
    const debtor = debtors.find(dueJustThat) ?? debtors[0];
    const creditor = dueJustThat(debtor) ?? creditors[0];
    const amount = Math.min(-debtor.coins, creditor.coins);
    debtor.coins += amount;
    creditor.coins -= amount;
    payments.push({ from: debtor.name, to: creditor.name, amount });
  }
}
