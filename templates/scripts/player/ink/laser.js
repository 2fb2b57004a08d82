/** The laser pointer: a dot at one place on the slide, in both windows. */

import { current, height, main, pointOf, view, width } from "../core/deck.js";
import { html, on, ui } from "../core/dom.js";
import { listen } from "../core/events.js";
import { Topic } from "../core/shared.js";

const dot = Object.assign(document.createElement("div"), { className: "laser", hidden: true });

/** @type {Topic<number[] | null>} */
const places = new Topic("laser", "moment", ({ point }) => showLaser(point));

/** @param {number[] | null} point In the slide's pixels. Null hides the dot. */
export function showLaser(point) {
  if (!point && dot.hidden) return;
  dot.hidden = !point;
  places.publish({ point });
  if (!point) return;
  const box = current().getBoundingClientRect();
  dot.style.left = `${box.left + (point[0] * box.width) / width}px`;
  dot.style.top = `${box.top + (point[1] * box.height) / height}px`;
}

export function startLaser() {
  ui(".blackout").before(dot);
  const follow = (/** @type {PointerEvent} */ event) => {
    if (html.dataset.tool === "laser" && view() === "slides") showLaser(pointOf(event));
  };
  on(main, "pointerdown", follow);
  on(main, "pointermove", follow);
  on(main, "pointerleave", () => html.dataset.tool === "laser" && showLaser(null));
  listen("view", () => showLaser(null));
  on(window, "pagehide", () => showLaser(null));
}
