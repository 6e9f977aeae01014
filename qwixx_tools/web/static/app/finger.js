// A thing that has just appeared under the finger ignores it. No screen has to think of this.

const DOUBLE_TAP = 600; // milliseconds
const REACTION = 250; // milliseconds; nobody aims at a thing sooner after it appears
const FINGER = 48; // pixels
const CONTROLS = "button, a, label, summary";

/** @type {WeakMap<Node, number>} */
const appearedAt = new WeakMap();

/** @type {{tap: MouseEvent, time: number, control: Element, seen: Map<Element, string>} | undefined} */
let last;

export function guardAgainstStrayTaps() {
  new MutationObserver((records) => {
    for (const { addedNodes } of records) {
      for (const node of addedNodes) appearedAt.set(node, performance.now());
    }
  }).observe(document.body, { childList: true, subtree: true });
  addEventListener("click", judge, { capture: true });
}

/** @param {MouseEvent} tap */
function judge(tap) {
  const control = tap.target instanceof Element && tap.target.closest(CONTROLS);
  const isByKeyboard = tap.detail === 0;
  if (!control || isByKeyboard) return;
  const time = tap.timeStamp;
  if (hasJustAppeared(control, time) || isSecondHalf(tap, control, time)) {
    tap.stopPropagation();
    tap.preventDefault();
  } else {
    last = { tap, time, control, seen: controlsInReach() };
  }
}

/**
 * @param {Node | null} node
 * @param {number} time
 * @returns {boolean}
 */
function hasJustAppeared(node, time) {
  if (!node) return false;
  const age = time - (appearedAt.get(node) ?? -Infinity);
  return age < REACTION || hasJustAppeared(node.parentNode, time);
}

/**
 * A quick tap near the last one counts only on a neighbor that was there all along.
 * @param {MouseEvent} tap
 * @param {Element} control
 * @param {number} time
 */
function isSecondHalf(tap, control, time) {
  if (!last || time - last.time > DOUBLE_TAP) return false;
  const distance = Math.hypot(tap.clientX - last.tap.clientX, tap.clientY - last.tap.clientY);
  if (distance > FINGER) return false;
  if (control === last.control) return control.matches("button:not([data-repeats])");
  return last.seen.get(control) !== placeAndText(control);
}

function controlsInReach() {
  const controls = (document.querySelector("dialog[open]") ?? document).querySelectorAll(CONTROLS);
  return new Map([...controls].map((control) => [control, placeAndText(control)]));
}

/** @param {Element} control */
function placeAndText(control) {
  const { x, y } = control.getBoundingClientRect();
  return `${Math.round(x)} ${Math.round(y)} ${control.textContent}`;
}
