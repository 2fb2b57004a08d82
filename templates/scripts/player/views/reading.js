/** The reading view: the current slide follows the scroll, and reflowed slides take their content's height. */

import { current, frameOf, frames, go, indexOf, place, view } from "../core/deck.js";
import { all, flag, on, one } from "../core/dom.js";
import { listen } from "../core/events.js";

let following = false;
/** Where the page last scrolled itself to. Only the reader's scrolling changes the slide. */
let settledAt = 0;

function followScroll() {
  if (view() !== "reading" || Math.abs(scrollY - settledAt) < 2) return;
  settledAt = -9;
  const index = indexOf(document.elementFromPoint(innerWidth / 2, Math.min(scrollY + 30, innerHeight / 4)));
  following = true;
  if (index >= 0 && index !== place.index) go(index);
  following = false;
}

/** An <svg> does not grow with the HTML inside it. */
const heights = new ResizeObserver((entries) => {
  for (const { target, contentRect } of entries) {
    if (!flag("reflow") || !contentRect.height) continue;
    frameOf(target)?.style.setProperty("--content-height", `${Math.ceil(contentRect.height)}px`);
    // What scrolls sideways must be within reach of the keyboard.
    for (const box of all("pre, table, .math-display", target)) {
      if (box.scrollWidth > box.clientWidth) box.tabIndex = 0;
    }
  }
});

export function startReading() {
  on(window, "scroll", followScroll);
  listen("view", () => {
    settledAt = scrollY;
    heights.disconnect();
    if (flag("reflow")) for (const frame of frames) heights.observe(one(".slide-canvas", frame));
  });
  listen("move", () => {
    if (view() !== "reading" || following) return;
    current().scrollIntoView();
    settledAt = scrollY;
  });
}
