// Walking a sheet's boxes with the keyboard.

/** @type {Record<string, (box: HTMLElement) => HTMLElement | undefined>} */
const NEIGHBORS = {
  ArrowLeft: (box) => alongRow(box, -1),
  ArrowRight: (box) => alongRow(box, 1),
  ArrowUp: (box) => acrossRows(box, -1),
  ArrowDown: (box) => acrossRows(box, 1),
};

/** @param {KeyboardEvent} event */
export function moveFocus(event) {
  const box = /** @type {HTMLElement} */ (event.target);
  if (!box.dataset.spot || !(event.key in NEIGHBORS)) return;
  event.preventDefault();
  NEIGHBORS[event.key](box)?.focus();
}

/**
 * @param {Element | null} parent
 * @param {string} selector
 */
const all = (parent, selector) =>
  /** @type {HTMLElement[]} */ ([...(parent?.querySelectorAll(selector) ?? [])]);

/**
 * It follows a row around its fold.
 * @param {HTMLElement} box
 * @param {number} step
 */
function alongRow(box, step) {
  const row = all(box.parentElement, box.matches(".second") ? ".second" : ".box:not(.second)");
  return row[row.indexOf(box) + step];
}

/**
 * @param {HTMLElement} box
 * @param {number} direction
 */
function acrossRows(box, direction) {
  const from = box.getBoundingClientRect();
  const candidates = all(box.closest(".sheet"), ".box").map((other) => {
    const { left, top } = other.getBoundingClientRect();
    const ahead = (top - from.top) * direction;
    return { other, ahead, distance: ahead + 3 * Math.abs(left - from.left) };
  });
  const onLaterLines = candidates.filter(({ ahead }) => ahead > from.height / 2);
  return onLaterLines.sort((one, other) => one.distance - other.distance)[0]?.other;
}
