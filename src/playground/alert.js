// What went wrong: a player's mistake, which is an answer, or a failed call.

import { CallError, Unreachable } from "./api.js";
import { byId, element } from "./dom.js";
import { label, language } from "./language.js";

/** @import { Rejection } from "./types.js" */

const box = byId("alert", HTMLElement);

/**
 * @param {Node | string} sentence
 * @param {Node[]} details
 */
export function showAlert(sentence, ...details) {
  box.replaceChildren(element("p", {}, sentence), ...details);
  box.scrollIntoView({ block: "nearest" });
}

export const clearAlert = () => box.replaceChildren();

/** @param {Rejection} rejection */
export function showRejection(rejection) {
  const sentence = element("span", { lang: language() }, rejection.message);
  // The code is for developers: a screen reader keeps to the sentence.
  showAlert(sentence, element("code", { dir: "ltr", "aria-hidden": "true" }, rejection.reason));
}

/** @param {unknown} error */
export function showError(error) {
  if (error instanceof Unreachable) return showAlert(label("unreachable"));
  if (!(error instanceof CallError)) reportError(error);
  else if (error.localized) return showAlert(element("span", { lang: language() }, error.localized));
  else if (error.field === "fen") return showAlert(label("badFen", error.description));
  const cause = error instanceof Error ? error.message : String(error);
  showAlert(label("callFailed"), element("code", { lang: "en", dir: "ltr" }, cause));
}
