// What many screens need of Preact's hooks.

import { useLayoutEffect, useMemo, useReducer, useState } from "../vendor/hooks.js";
import { recall, remember } from "./memory.js";
import { describe, persist } from "./server.js";
import { pause, untilSeen, waking } from "./waiting.js";

/**
 * Runs `job` at first, and again when any of `inputs` changes. The last run's signal aborts then,
 * as it does when the component goes.
 * @param {(signal: AbortSignal) => unknown} job
 * @param {unknown[]} inputs
 */
export function useJob(job, inputs) {
  useLayoutEffect(() => {
    const run = new AbortController();
    job(run.signal);
    return () => run.abort();
  }, inputs);
}

/**
 * @template T
 * @typedef {object} Answer
 * @property {T} [value] The last one that came. A refusal takes it away.
 * @property {string} [problem] A refusal, or why it is being tried again.
 * @property {boolean} isStale The value is for earlier inputs, or has not come yet.
 */

/**
 * What `load` gives. It is tried until it is answered, and again when any of `inputs` changes.
 * @template T
 * @param {(signal: AbortSignal) => Promise<T>} load
 * @param {unknown[]} inputs
 * @param {{delay?: number, refresh?: number}} [timing] It waits for `delay`, in case the inputs
 *   change again. With `refresh` it loads again that often, and whenever the page wakes.
 * @returns {Answer<T>}
 */
export function useAnswer(load, inputs, { delay = 0, refresh } = {}) {
  const asked = useMemo(() => Symbol(), inputs);
  const [last, setLast] = useState(
    /** @type {{value?: T, problem?: string, answers?: symbol}} */ ({}),
  );

  /** @param {AbortSignal} signal */
  async function loadOnce(signal) {
    /** @param {string} problem */
    const meanwhile = (problem) => setLast((before) => ({ ...before, problem }));
    try {
      const value = await persist(() => load(signal), signal, meanwhile);
      if (!signal.aborted) setLast({ value, answers: asked });
    } catch (problem) {
      setLast({ problem: describe(problem), answers: asked });
    }
  }

  useJob(
    async (signal) => {
      if (delay) await pause(delay, signal);
      do {
        const woken = waking();
        await loadOnce(signal);
        if (!refresh) return;
        await pause(refresh, woken, signal);
        await untilSeen(signal);
      } while (!signal.aborted);
    },
    [asked],
  );
  return { value: last.value, problem: last.problem, isStale: last.answers !== asked };
}

/**
 * A form's values, which outlast a reload, and a function that changes some of them.
 * @template {object} T
 * @param {string} key
 * @param {T} defaults
 * @returns {[T, (changes: Partial<T>) => void]}
 */
export function useRemembered(key, defaults) {
  const [saved, setSaved] = useState(() => /** @type {Partial<T>} */ (recall(key) ?? {}));
  /** @param {Partial<T>} changes */
  const change = (changes) =>
    setSaved((before) => {
      const after = { ...before, ...changes };
      remember(key, after);
      return after;
    });
  return [{ ...defaults, ...saved }, change];
}

/**
 * Draws the component again whenever `source` sends "change".
 * @param {EventTarget} source
 */
export function useChanges(source) {
  const [, redraw] = useReducer((/** @type {number} */ count) => count + 1, 0);
  useLayoutEffect(() => {
    source.addEventListener("change", redraw);
    return () => source.removeEventListener("change", redraw);
  }, [source]);
}

/** @param {string} query */
export function useMedia(query) {
  const media = useMemo(() => matchMedia(query), [query]);
  useChanges(media);
  return media.matches;
}
