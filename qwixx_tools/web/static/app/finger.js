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
    last = { tap, time, control, seen: controlsInSight(tap) };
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
  const hasTakenItsPlace = distanceTo(control, last.tap) === 0;
  return hasTakenItsPlace || last.seen.get(control) !== placeAndText(control);
}

/**
 * Those around a tap that nothing covers.
 * @param {MouseEvent} tap
 */
function controlsInSight(tap) {
  const all = [...document.querySelectorAll(CONTROLS)];
  const inSight = all.filter((control) => distanceTo(control, tap) <= FINGER && isOnTop(control));
  return new Map(inSight.map((control) => [control, placeAndText(control)]));
}

/**
 * @param {Element} control
 * @param {MouseEvent} tap
 */
function distanceTo(control, { clientX: x, clientY: y }) {
  const { left, right, top, bottom } = control.getBoundingClientRect();
  return Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom));
}

/** @param {Element} control */
function isOnTop(control) {
  const { x, y, width, height } = control.getBoundingClientRect();
  return control.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}

/** @param {Element} control */
function placeAndText(control) {
  const { x, y } = control.getBoundingClientRect();
  return `${Math.round(x)} ${Math.round(y)} ${control.textContent}`;
}
