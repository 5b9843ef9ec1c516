// Dragging a piece with a mouse, pen or finger.

/** A press that wanders less than this is a click. */
const SLACK_PX = 6;

/**
 * A square such as "e4", or a place in a pocket such as "N@", or "n@" for Black.
 * @param {EventTarget | null} target
 */
export function placeAt(target) {
  const place = target instanceof Element ? target.closest("[data-square], [data-drop]:enabled") : null;
  return place?.getAttribute("data-square") ?? place?.getAttribute("data-drop") ?? undefined;
}

/**
 * @param {HTMLElement} board Or a pocket.
 * @param {(from: string) => void} onLift
 * @param {(from: string, to: Element | null) => void} onDrop
 */
export function enableDragging(board, onLift, onDrop) {
  board.addEventListener("pointerdown", (press) => {
    const from = placeAt(press.target);
    const piece = board.querySelector(`:is([data-square="${from}"], [data-drop="${from}"]) .piece`);
    if (!from || !(piece instanceof SVGElement) || press.button !== 0 || !press.isPrimary) return;

    const gesture = new AbortController();
    let lifted = false;

    /** @param {PointerEvent} event */
    const follow = (event) => {
      const [x, y] = [event.clientX - press.clientX, event.clientY - press.clientY];
      if (!lifted) {
        if (Math.hypot(x, y) < SLACK_PX) return;
        lifted = true;
        // The board then takes the click that ends the drag, and no square does.
        board.setPointerCapture(event.pointerId);
        piece.classList.add("lifted");
        onLift(from);
      }
      piece.style.translate = `${x}px ${y}px`;
    };

    /** @param {PointerEvent} event */
    const release = (event) => {
      gesture.abort();
      if (!lifted) return;
      piece.classList.remove("lifted");
      piece.style.translate = "";
      const under = event.type === "pointerup" ? document.elementFromPoint(event.clientX, event.clientY) : null;
      onDrop(from, under);
    };

    addEventListener("pointermove", follow, { signal: gesture.signal });
    addEventListener("pointerup", release, { signal: gesture.signal });
    addEventListener("pointercancel", release, { signal: gesture.signal });
  });
}
