// The language of the server's sentences. It is kept in the address (`?lang=es`), so a link opens in it.
// The page's own words are in that language if labels.js has it, and otherwise in English.

import { byId } from "./dom.js";
import { LABELS } from "./labels.js";

/** @import { Label } from "./labels.js" */

export const languageChoice = byId("language", HTMLSelectElement);

/** @param {string} code Such as "pt-BR". */
const supported = (code) =>
  [...languageChoice.options].find(({ value }) => value === code.toLowerCase().split("-")[0])?.value ?? "en";

let current = supported(new URLSearchParams(location.search).get("lang") ?? navigator.language);

export const pageLanguage = () => (current === "ar" ? "ar" : "en");

export const language = () => current;

/**
 * @param {Label} key
 * @param {string | number} value What stands for `{}`.
 */
export function label(key, value = "") {
  return LABELS[pageLanguage()][key].replace("{}", () => String(value));
}

/** @param {string} key */
export const hasLabel = (key) => Object.hasOwn(LABELS[pageLanguage()], key);

/**
 * For a key that is only known at run time, such as a newer server's ruleset: it stands for itself.
 * @param {string} key
 */
export function labelOrKey(key) {
  return hasLabel(key) ? label(/** @type {Label} */ (key)) : key;
}

/** @param {string} code */
export function chooseLanguage(code) {
  current = supported(code);
  history.replaceState(history.state, "", `?lang=${current}${location.hash}`);
  translatePage();
}

export function translatePage() {
  document.documentElement.lang = pageLanguage();
  document.documentElement.dir = current === "ar" ? "rtl" : "ltr";
  for (const target of document.querySelectorAll("[data-label]")) {
    target.textContent = labelOrKey(target.getAttribute("data-label") ?? "");
  }
  for (const target of document.querySelectorAll("[data-name]")) {
    target.ariaLabel = labelOrKey(target.getAttribute("data-name") ?? "");
  }
  for (const target of document.querySelectorAll("[data-tip]")) {
    target.setAttribute("title", labelOrKey(target.getAttribute("data-tip") ?? ""));
  }
  for (const target of document.querySelectorAll("[data-from-server]")) target.setAttribute("lang", current);
  languageChoice.value = current;
}
