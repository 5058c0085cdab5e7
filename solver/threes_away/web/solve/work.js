// Slow calculations are generators, called Work, so that the page can draw between their steps. A
// step may yield the fraction of the work that is done, for a progress bar.

import { remembered } from "../game/rules.js";

/**
 * Run some work to its end, and return its result.
 * @type {<Out>(work: Work<Out>) => Out}
 */
export function finished(work) {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}

/**
 * Cache a generator function, like `remembered`. The next caller resumes any unfinished work.
 * @template {unknown[]} In
 * @template Out
 * @param {(...given: In) => Work<Out>} begin
 * @returns {(...given: In) => Work<Out>}
 */
export function rememberedWork(begin) {
  const taskFor = remembered((/** @type {In} */ ...given) => {
    const work = begin(...given);
    return { work, step: work.next() };
  });
  return function* (...given) {
    const task = taskFor(...given);
    while (!task.step.done) {
      yield task.step.value;
      if (!task.step.done) task.step = task.work.next();
    }
    return task.step.value;
  };
}

/**
 * Return the slowest results under the current rules, by name. The page stores them between visits.
 * @type {() => Map<string, any>}
 */
export const solverCache = remembered(() => new Map());
