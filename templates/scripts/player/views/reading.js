/** The reading view: the current slide follows the scroll, and reflowed slides take their content's height. */

import { current, frameOf, frames, go, indexOf, main, place, view } from "../core/deck.js";
import { flag, on, one, setProperty } from "../core/dom.js";
import { listen } from "../core/events.js";
import { watchDeck } from "../slide/figures.js";

const UPRIGHT_PHONE = "(orientation: portrait) and (max-width: 600px)";
const CHOICE_KEY = "ldk-phone-view";

/** The view to open in, unless the address names one. */
export function usualView() {
  if (!matchMedia(UPRIGHT_PHONE).matches) return "scrollView" in main.dataset ? "reading" : "slides";
  try {
    return localStorage.getItem(CHOICE_KEY) ?? "reading";
  } catch {
    return "reading";
  }
}

/** Only on a phone: a lecturer's next deck must not open as a column. */
export function rememberView() {
  try {
    if (matchMedia(UPRIGHT_PHONE).matches) localStorage.setItem(CHOICE_KEY, view());
  } catch {
    // The address still holds the choice for this deck.
  }
}

let isFollowing = false;
/** Where the page last scrolled itself to, until the reader scrolls. @type {number | undefined} */
let settledAt;
/** The input that was moved last. Its slide stays the current one while it is on screen. @type {Element | undefined} */
let inUse;

const isSettled = () => settledAt !== undefined && Math.abs(scrollY - settledAt) < 2;

function settle() {
  current().scrollIntoView();
  settledAt = scrollY;
  inUse = undefined;
}

/** The presenter may read ahead without taking the hall along. @param {number} index */
function follow(index) {
  if (index < 0 || index === place.index || flag("presenter")) return;
  settledAt = undefined;
  isFollowing = true;
  go(index);
  isFollowing = false;
}

const beingRead = () =>
  frameOf(document.elementFromPoint(innerWidth / 2, Math.min(scrollY + 30, innerHeight / 4)));

function followScroll() {
  if (view() !== "reading" || isSettled()) return;
  settledAt = undefined;
  const box = inUse?.getBoundingClientRect();
  if (box && box.bottom > 0 && box.top < innerHeight) return;
  inUse = undefined;
  follow(indexOf(beingRead()));
}

/** An <svg> does not grow with the HTML inside it. Slides are measured as they come near, so the page is held still. */
const heights = new ResizeObserver((entries) => {
  if (!flag("reflow")) return;
  const wasSettled = isSettled();
  const anchor = beingRead() ?? current();
  const { top } = anchor.getBoundingClientRect();
  for (const { target, contentRect } of entries) {
    const frame = frameOf(target);
    if (frame && contentRect.height)
      setProperty(frame, "--content-height", `${Math.ceil(contentRect.height)}px`);
  }
  const shift = anchor.getBoundingClientRect().top - top;
  if (wasSettled) settle();
  else if (shift) scrollBy(0, shift);
});

export function startReading() {
  on(window, "scroll", followScroll);
  listen("view", () => {
    heights.disconnect();
    if (view() === "reading") settle();
    if (flag("reflow")) for (const frame of frames) heights.observe(one(".slide-canvas", frame));
  });
  listen("move", () => view() === "reading" && !isFollowing && settle());
  watchDeck(([{ input }], source) => {
    if (view() !== "reading" || (source !== "hand" && source !== "play")) return;
    settledAt = undefined;
    inUse = input;
    follow(indexOf(input));
  });
}
