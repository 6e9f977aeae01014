// The service worker: whether all works without a network, and whether a new version waits.

import facts from "./facts.js";

/** It sends "change". */
export const offline = Object.assign(new EventTarget(), {
  isReady: false,
  /** @type {string[]} The parts' files that are not kept yet. */
  lacking: [],
  /** @type {ServiceWorker | null} */
  update: null,
});

/** @type {ServiceWorkerRegistration | undefined} */
let registration;

export async function keepForOffline() {
  // Plain HTTP has no service workers, and some private windows refuse them.
  registration = await navigator.serviceWorker
    ?.register("service_worker.js")
    .catch(() => undefined);
  if (!registration) return;
  const follow = () => registration?.installing?.addEventListener("statechange", look);
  registration.addEventListener("updatefound", follow);
  navigator.serviceWorker.addEventListener("controllerchange", look);
  follow();
  look();
}

export async function look() {
  if (!registration) return;
  const paths = Object.keys(facts.on_use);
  const kept = await Promise.all(paths.map((path) => caches.match(path)));
  const isReady = Boolean(navigator.serviceWorker.controller);
  const lacking = paths.filter((_, index) => !kept[index]);
  Object.assign(offline, { isReady, lacking, update: isReady ? registration.waiting : null });
  offline.dispatchEvent(new Event("change"));
}

/** @returns {Promise<boolean>} Whether they have all come. */
export async function fetchTheRest() {
  await Promise.allSettled(offline.lacking.map(async (path) => (await fetch(path)).blob()));
  await look();
  return offline.lacking.length === 0;
}

export function takeUpdate() {
  navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
  offline.update?.postMessage("take over");
}
