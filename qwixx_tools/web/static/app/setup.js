// What the keeper tells the page at the start: its words, and the choices of its forms.

import { recall, remember } from "./memory.js";
import { ask } from "./server.js";

/** @typedef {[value: string, label: string][]} Options */
/**
 * @typedef {object} Setup
 * @property {string} lang
 * @property {Options} languages
 * @property {Record<string, Record<string, string>>} words By section, then by key.
 * @property {Options} editions
 * @property {Options} pads Like `editions`, but the letters of one pad are one entry.
 * @property {string[][]} families The editions that may share a table.
 * @property {string[]} shuffles
 * @property {Record<string, {uses: string[]}>} handouts
 * @property {number} longest_name
 * @property {string[]} themes
 * @property {Options} papers
 * @property {string} paper
 * @property {string[]} coached The editions that the coach knows, if it is installed.
 * @property {boolean} can_scan
 */

export const app = /** @type {Setup} */ ({ lang: document.documentElement.lang, words: {} });

export async function loadSetup() {
  app.lang = recall("language") ?? app.lang;
  Object.assign(app, await ask("setup", { country: country() }));
  document.documentElement.lang = app.lang;
}

/** The browser's, or the likeliest for its language. */
function country() {
  try {
    const locales = navigator.languages.map((tag) => new Intl.Locale(tag));
    return locales.find(({ region }) => region)?.region ?? locales[0].maximize().region;
  } catch {
    return undefined; // some systems give a language such as "en-US@posix"
  }
}

/** @param {string} lang */
export function pickLanguage(lang) {
  remember("language", lang);
  dispatchEvent(new Event("languagepicked"));
}

/**
 * A phrase from templates/web, with its {fields} filled in.
 * @param {string} key "section.name", or a name in the section "page".
 * @param {Record<string, any>} [values]
 */
export function say(key, values = {}) {
  const [section, name] = key.includes(".") ? key.split(".") : ["page", key];
  return (app.words[section]?.[name] ?? "").replace(/\{(\w+)\}/g, (_, field) => values[field]);
}

/** @param {string | number} number */
export const signed = (number) => String(number).replace("-", "−");

/** @param {string} name */
export const editionTitle = (name) => app.editions.find(([known]) => known === name)?.[1] ?? name;
