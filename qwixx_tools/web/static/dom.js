// Building the page. Text only ever enters as text nodes, so a name can never be markup.

export function h(tag, properties = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = document.createElement(name || "div");
  element.classList.add(...classes.filter(Boolean));
  for (const [key, value] of Object.entries(properties)) {
    if (key.includes("-") || key === "role") element.setAttribute(key, value);
    else element[key] = value;
  }
  fill(element, ...children);
  return element;
}

const nodesOf = (children) =>
  children
    .flat(9)
    .filter((child) => child || child === 0)
    .map((child) => (child instanceof Node ? child : document.createTextNode(child)));

export function fill(element, ...children) {
  element.replaceChildren(...nodesOf(children));
}

// Like fill, but what is there already stays in place, with its focus and any click under way.
export function update(element, ...children) {
  const wanted = nodesOf(children);
  const spare = [...element.childNodes].filter((node) => !wanted.includes(node));
  const nodes = wanted.map((node) => {
    const at = node.parentNode === element ? -1 : spare.findIndex((old) => keyOf(old) === keyOf(node));
    return at < 0 ? node : makeLike(spare.splice(at, 1)[0], node);
  });
  for (const node of spare) node.remove();
  nodes.forEach((node, at) => element.childNodes[at] === node || element.insertBefore(node, element.childNodes[at] ?? null));
}

// A button never turns into another one under somebody's thumb.
const keyOf = (node) =>
  `${node.nodeName} ${node.dataset?.key ?? (node.nodeName === "BUTTON" ? node.textContent : node.className)}`;

function makeLike(old, node) {
  if (node instanceof Text) {
    if (old.data !== node.data) old.data = node.data;
    return old;
  }
  for (const { name } of [...old.attributes]) if (!node.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of node.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  old.onclick = node.onclick;
  update(old, [...node.childNodes]);
  return old;
}

export const button = (text, onclick, kind = "") => h(`button.${kind}`, { type: "button", onclick }, text);

export const notice = (kind, text, ...buttons) => h(`p.notice.${kind}`, { "data-key": text }, h("span", {}, text), buttons);

export const field = (label, control) => h("label.field", {}, h("span", {}, label), control);

export const checkbox = (name, label) => h("label.check", {}, h("input", { type: "checkbox", name }), label);

export function select(name, options, chosen = options[0][0]) {
  const choices = options.map(([value, text]) => h("option", { value, selected: value === chosen }, text));
  return h("select", { name }, choices);
}

export const signed = (number) => String(number).replace("-", "−");

export function onSubmit(action) {
  return (event) => {
    event.preventDefault();
    action(event.target.elements);
  };
}

const DOUBLE_TAP = 700; // milliseconds
const FINGER = 40; // pixels
let lastDeliberate = null;

// For what changes the page: the second half of a double tap would land on whatever has moved into that place.
export const deliberate = (action) => (event) => {
  lastDeliberate = event;
  action();
};

function dropSecondTap(event) {
  const first = lastDeliberate;
  if (!first || event.timeStamp - first.timeStamp >= DOUBLE_TAP) return;
  if (Math.hypot(event.clientX - first.clientX, event.clientY - first.clientY) > FINGER) return;
  event.stopPropagation();
  event.preventDefault();
}

addEventListener("click", dropSecondTap, { capture: true });

// Shows that `element` is at work, and does not let it start twice.
export async function working(element, job) {
  if (element.hasAttribute("aria-busy")) return;
  element.setAttribute("aria-busy", true);
  try {
    await job();
  } finally {
    element.removeAttribute("aria-busy");
  }
}

let toastTimer;

export function toast(message) {
  const element = document.getElementById("toast");
  element.textContent = message;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (element.textContent = ""), 4500);
}

// Resolves to whether `yes` was chosen. If `action` fails, the dialog stays open and says why.
export function dialog(content, yes, no, action) {
  return new Promise((resolve) => {
    const [problem, confirm] = [h("", { role: "alert" }), h("button.primary", {}, yes)];
    const choose = () =>
      working(confirm, async () => {
        try {
          await action?.();
          element.close("yes");
        } catch ({ message }) {
          fill(problem, notice("bad", message));
        }
      });
    const choices = h(".buttons", {}, no && button(no, () => element.close("")), confirm);
    const element = h("dialog", {}, h("form", { onsubmit: onSubmit(choose) }, content, problem, choices));
    element.onclose = () => {
      element.remove();
      resolve(element.returnValue === "yes");
    };
    document.body.append(element);
    element.showModal();
  });
}
