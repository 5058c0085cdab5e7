// Long work is a generator, so that the page can draw between its steps. A step may yield the share
// of the work that is done.

import { remembered } from "../game/rules.js";

/** @type {<Out>(work: Work<Out>) => Out} */
export function finished(work) {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}

/**
 * As `remembered`. Work that is dropped half way goes on from there when it is next wanted.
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
 * The numbers that take longest to find, by name. The page stores them between visits.
 * @type {() => Map<string, any>}
 */
export const hardWon = remembered(() => new Map());
