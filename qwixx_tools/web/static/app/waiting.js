// Waiting that ends early when a phone wakes up.

/**
 * Ends early when any of `signals` aborts.
 * @param {number} milliseconds
 * @param {AbortSignal[]} signals
 * @returns {Promise<void>}
 */
export function pause(milliseconds, ...signals) {
  return new Promise((resolve) => {
    const timer = milliseconds < Infinity ? setTimeout(end, milliseconds) : undefined;
    function end() {
      clearTimeout(timer);
      for (const signal of signals) signal.removeEventListener("abort", end);
      resolve();
    }
    for (const signal of signals) signal.addEventListener("abort", end);
    if (signals.some((signal) => signal.aborted)) end();
  });
}

let alarm = new AbortController();

/** Aborts when the page is shown, hidden, thawed or back online. Connections may be dead then. */
export const waking = () => alarm.signal;

export function wake() {
  const rung = alarm;
  alarm = new AbortController();
  rung.abort();
}

/** @param {AbortSignal} signal */
export async function untilSeen(signal) {
  while (document.hidden && !signal.aborted) await pause(Infinity, waking(), signal);
}

for (const event of ["visibilitychange", "resume"]) document.addEventListener(event, wake);
for (const event of ["online", "pageshow"]) addEventListener(event, wake);
