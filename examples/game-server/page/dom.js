// SPDX-License-Identifier: Apache-2.0

export const PREMOVE_DROPPED = "Your premove could not be played.";

const NOTICE_MS = 6000;
let noticeTimer = 0;

export const element = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/** Leaves the same text alone, so that a screen reader does not repeat it. @param {string} id @param {string} text */
export function write(id, text) {
  if (element(id).textContent !== text) element(id).textContent = text;
}

/** Leaves the same children alone, so that none is replaced under a finger. @param {string} id @param {Element[]} children */
export function fill(id, children) {
  const html = children.map((child) => child.outerHTML).join("");
  if (element(id).innerHTML !== html) element(id).replaceChildren(...children);
}

/** Says something for a few seconds. @param {string} text */
export function notify(text) {
  write("notice", text);
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => write("notice", ""), NOTICE_MS);
}

/** @param {string} textContent @param {() => void} onclick @param {Partial<HTMLButtonElement>} [more] */
export function button(textContent, onclick, more) {
  return Object.assign(document.createElement("button"), { type: "button", textContent, onclick }, more);
}

/** @param {Side} side @param {string} piece Such as "PIECE_KNIGHT". @param {() => void} onclick */
export function pieceButton(side, piece, onclick) {
  const picture = `<svg viewBox="0 0 40 40"><use href="#${side[0]}${letterOf(piece)}"/></svg>`;
  const ariaLabel = piece.replace("PIECE_", "").toLowerCase();
  return button("", onclick, { className: "piece", ariaLabel, innerHTML: picture });
}

export const letterOf = (/** @type {string} */ piece) =>
  piece === "PIECE_KNIGHT" ? "n" : piece.replace("PIECE_", "")[0].toLowerCase();

/** Runs a button's task one at a time, and says if it is slow or fails. @param {HTMLButtonElement} trigger @param {() => Promise<void>} task */
export async function attempt(trigger, task) {
  trigger.disabled = true;
  const slow = setTimeout(() => notify("Waiting for the server…"), 1500);
  try {
    await task();
    notify("");
  } catch (error) {
    notify(/** @type {Error} */ (error).message);
  }
  clearTimeout(slow);
  trigger.disabled = false;
}

/** Handles a form that asks for the player's name. @param {string} id @param {(name: string) => Promise<void>} task */
export function onSubmit(id, task) {
  const form = /** @type {HTMLFormElement} */ (document.getElementById(id));
  const submit = /** @type {HTMLButtonElement} */ (form.querySelector("[type=submit]"));
  form.player.value = localStorage.name ?? "";
  form.player.pattern = ".*\\S.*";
  form.onsubmit = (event) => {
    event.preventDefault();
    localStorage.name = form.player.value;
    attempt(submit, () => task(form.player.value));
  };
}
