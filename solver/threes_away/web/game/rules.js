// The current rules. They can change, so cache anything that depends on them with `remembered`.

import { DATA } from "../data.js";

export let RULES = DATA.rules;

let rulesKey = JSON.stringify(RULES);

/** @param {Rules} rules */
export function useRules(rules) {
  [RULES, rulesKey] = [rules, JSON.stringify(rules)];
}

/**
 * Run `task` under other rules, and then restore the current ones.
 * @type {<Out>(rules: Rules, task: () => Out) => Out}
 */
export function underRules(rules, task) {
  const before = RULES;
  useRules(rules);
  try {
    return task();
  } finally {
    useRules(before);
  }
}

export const isMatch = () => RULES.rounds !== null;

/**
 * Cache a function by its arguments and the current rules.
 * @type {<In extends unknown[], Out>(work: (...given: In) => Out) => (...given: In) => Out}
 */
export function remembered(work) {
  const byRules = new Map();
  return (...given) => {
    if (!byRules.has(rulesKey)) byRules.set(rulesKey, new Map());
    const [known, key] = [byRules.get(rulesKey), given.join(" ")];
    if (!known.has(key)) known.set(key, work(...given));
    return known.get(key);
  };
}
