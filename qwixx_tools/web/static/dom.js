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

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(9).filter((child) => child || child === 0));
}

export const button = (text, onclick, kind = "") => h(`button.${kind}`, { type: "button", onclick }, text);

export const field = (label, control) => h("label.field", {}, h("span", {}, label), control);

export const checkbox = (name, label) => h("label.check", {}, h("input", { type: "checkbox", name }), label);

export function select(name, options, chosen = options[0][0]) {
  const choices = options.map(([value, text]) => h("option", { value, selected: value === chosen }, text));
  return h("select", { name }, choices);
}

export const lines = (text) => text.split("\n").map((line) => line.trim()).filter(Boolean);

export const signed = (number) => String(number).replace("-", "−");

export function onSubmit(action) {
  return (event) => {
    event.preventDefault();
    action(event.target.elements);
  };
}

let toastTimer;

export function toast(message) {
  const element = document.getElementById("toast");
  element.textContent = message;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (element.textContent = ""), 4500);
}

// Resolves to whether `yes` was chosen.
export function dialog(content, yes, no) {
  return new Promise((resolve) => {
    const choices = [no && h("button", { value: "" }, no), h("button.primary", { value: "yes" }, yes)];
    const element = h("dialog", {}, content, h("form.buttons", { method: "dialog" }, choices));
    element.onclose = () => {
      element.remove();
      resolve(element.returnValue === "yes");
    };
    document.body.append(element);
    element.showModal();
  });
}
