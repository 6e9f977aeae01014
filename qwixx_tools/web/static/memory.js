// What this browser keeps over a reload. Where it may not, this lasts as long as the page.

const unsaved = new Map();

export function recall(key) {
  try {
    return JSON.parse(unsaved.get(key) ?? localStorage.getItem(key));
  } catch {
    return null;
  }
}

// Says whether it will outlast a reload.
export function remember(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
    unsaved.delete(key);
    return true;
  } catch {
    unsaved.set(key, JSON.stringify(value));
    return false;
  }
}

export function forget(key) {
  unsaved.delete(key);
  stored()?.removeItem(key);
}

export const keysFrom = (prefix) =>
  [...new Set([...Object.keys(stored() ?? {}), ...unsaved.keys()])].filter((key) => key.startsWith(prefix));

export function stored() {
  try {
    return localStorage;
  } catch {
    return null;
  }
}

// Puts back what was last typed into `form`, and keeps what is typed from now on.
export function rememberForm(form, key) {
  const controls = [...form.elements].filter((control) => control.name);
  const property = (control) => (control.type === "checkbox" ? "checked" : "value");
  const saved = recall(key) ?? {};
  for (const control of controls.filter(({ name }) => name in saved)) {
    control[property(control)] = saved[control.name];
    if (control.selectedIndex < 0) control.selectedIndex = 0;
  }
  const save = () => remember(key, Object.fromEntries(controls.map((control) => [control.name, control[property(control)]])));
  form.addEventListener("input", save);
  return save;
}
