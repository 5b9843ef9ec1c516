// One player's clock face. It only counts down what the server last said; the server calls the flag.

import { milliseconds } from "./api.js";
import { byId, element, setText } from "./dom.js";

const TICK_MS = 100;
/** Below this the face shows tenths and turns red. */
const LOW_MS = 10_000;
/** How much of a face must be on the screen. */
const MOSTLY = 0.9;

export class Clock {
  element = element("span", { class: "clock", role: "timer", dir: "ltr", hidden: "" });
  /** A copy at the edge of the screen, for while the clock runs and is scrolled out of sight. */
  #pinned = element("span", { class: "clock", dir: "ltr" });
  #ticker = 0;

  /** @param {HTMLElement} owner Names the player on the copy. */
  constructor(owner) {
    const pin = byId("pinned", HTMLElement).appendChild(element("p", { hidden: "" }, owner, this.#pinned));
    /** @param {IntersectionObserverEntry[]} changes */
    const pinIfAway = (changes) => {
      pin.hidden = (changes.at(-1)?.intersectionRatio ?? 1) >= MOSTLY;
    };
    new IntersectionObserver(pinIfAway, { threshold: MOSTLY }).observe(this.element);
  }

  /**
   * @param {string | undefined} timeLeft Unset where it is not known.
   * @param {number} [runsFrom] The moment from which it counts down, if it runs.
   */
  show(timeLeft, runsFrom) {
    const draw = () => {
      const used = runsFrom === undefined ? 0 : Math.max(0, Date.now() - runsFrom);
      const left = timeLeft ? Math.max(0, milliseconds(timeLeft) - used) : undefined;
      for (const copy of [this.element, this.#pinned]) {
        setText(copy, left === undefined ? "–:––" : face(left));
        copy.classList.toggle("running", runsFrom !== undefined);
        copy.classList.toggle("low", left !== undefined && left < LOW_MS);
      }
    };
    clearInterval(this.#ticker);
    draw();
    if (runsFrom !== undefined) this.#ticker = setInterval(draw, TICK_MS);
  }
}

/** @param {number} left In milliseconds. */
function face(left) {
  /** @param {number} value */
  const twoDigits = (value) => String(value % 60).padStart(2, "0");
  if (left < LOW_MS) return `0:0${(Math.floor(left / 100) / 10).toFixed(1)}`;
  const seconds = Math.floor(left / 1000);
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  return `${hours ? `${hours}:${twoDigits(minutes)}` : minutes}:${twoDigits(seconds)}`;
}
