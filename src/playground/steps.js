// The buttons and keys that step through the game.

import { byId, element, picture } from "./dom.js";

/** @import { Step } from "./tree.js" */
/** @import { Viewer } from "./viewer.js" */

const bar = byId("steps", HTMLElement);
const list = byId("moves", HTMLElement);

/** @type {Record<string, (viewer: Viewer) => Step | undefined>} */
const TARGETS = {
  first: ({ start }) => start,
  previous: ({ step }) => step?.parent,
  next: ({ step }) => step?.children[0],
  present: ({ present }) => present,
  lineAbove: ({ step }) => alternative(step, -1),
  lineBelow: ({ step }) => alternative(step, +1),
};

/** @type {Record<string, string>} */
const KEYS_ANYWHERE = { ArrowLeft: "previous", ArrowRight: "next" };
/**
 * Elsewhere these scroll the page.
 * @type {Record<string, string>}
 */
const KEYS_AT_THE_MOVES = { Home: "first", End: "present", ArrowUp: "lineAbove", ArrowDown: "lineBelow" };

const buttons = new Map(["first", "previous", "next", "present"].map((name) => [name, iconButton(name)]));
export const flipButton = iconButton("flip");
bar.append(...buttons.values(), flipButton);

/** @param {string} name */
function iconButton(name) {
  return element(
    "button",
    { type: "button", "data-name": name, "data-tip": name },
    picture(`icons.svg#${name}`, "icon"),
  );
}

/**
 * Another move in the same position.
 * @param {Step | undefined} step
 * @param {number} offset
 */
function alternative(step, offset) {
  const moves = step?.parent?.children;
  return step && moves?.[moves.indexOf(step) + offset];
}

/**
 * @param {Viewer} viewer
 * @param {(step: Step | undefined) => void} goTo
 */
export function enableStepping(viewer, goTo) {
  for (const [name, button] of buttons) {
    button.toggleAttribute("data-repeats");
    button.addEventListener("click", () => goTo(TARGETS[name]?.(viewer)));
  }
  addEventListener("keydown", (event) => {
    const { target, key } = event;
    if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    if (!(target instanceof Element) || target.closest("input, select, textarea, dialog, [popover], .code")) return;
    const isAtTheMoves = list.contains(target) || bar.contains(target);
    const find = TARGETS[KEYS_ANYWHERE[key] ?? (isAtTheMoves ? KEYS_AT_THE_MOVES[key] : undefined) ?? ""];
    if (!find) return;
    event.preventDefault();
    goTo(find(viewer));
  });
}

/**
 * A button that leads nowhere is dimmed but not disabled, which would drop the focus.
 * @param {Viewer} viewer
 */
export function showSteps(viewer) {
  for (const [name, button] of buttons) {
    const target = TARGETS[name]?.(viewer);
    button.ariaDisabled = String(!target || target === viewer.step);
  }
  buttons.get("present")?.classList.toggle("primary", viewer.view?.step !== viewer.present);
}
