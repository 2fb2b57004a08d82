/** The views: one slide at a time, the overview, the reading view and print. Each scales the frames. */

import { current, frameOf, frames, height, main, place, titleOf, view, width } from "../core/deck.js";
import {
  all,
  flag,
  html,
  inFocus,
  loadFonts,
  on,
  pressButton,
  say,
  setClass,
  setFlag,
  setProperty,
  ui,
} from "../core/dom.js";
import { emit, listen } from "../core/events.js";
import { fit, forgetFit } from "../slide/fit.js";
import { showStep } from "../slide/steps.js";

const REFLOW_BELOW_PX = 760;
const THUMBNAIL_PX = 290;
const OVERVIEW_GAP_PX = 20;

/** The frames on or near the screen, in the views that scroll. @type {Set<HTMLElement>} */
const nearby = new Set();

const observer = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) {
      const frame = /** @type {HTMLElement} */ (target);
      if (isIntersecting) nearby.add(frame);
      else nearby.delete(frame);
      if (isIntersecting) prepare(frame);
    }
  },
  { rootMargin: "60%" },
);

/** @param {HTMLElement} frame */
function prepare(frame) {
  if (view() === "slides") showStep(frame, frame === current() ? place.step : 0);
  fit(frame);
  emit("near", frame);
}

export function rescale() {
  const room = main.clientWidth;
  setFlag("reflow", view() === "reading" && room < REFLOW_BELOW_PX);
  const columns = Math.max(2, Math.floor(room / THUMBNAIL_PX));
  /** @type {Record<string, number>} */
  const scales = {
    slides: Math.min(room / width, main.clientHeight / height),
    overview: ((room - OVERVIEW_GAP_PX - 1) / columns - OVERVIEW_GAP_PX) / width,
    reading: Math.min(room - 32, 1100, width) / width,
    print: 1,
  };
  setProperty(main, "--scale", scales[view()]);
}

/** With the other frames out of the layout, or each measurement would lay them all out again. */
export function fitAll() {
  setClass(main, "fitting-all", true);
  all(".slide-frame", main).forEach(fit);
  setClass(main, "fitting-all", false);
}

/** Fits whatever is on screen again. */
function refresh() {
  if (view() === "slides") prepare(current());
  else if (view() === "print") fitAll();
  else nearby.forEach(fit);
}

/** @param {string} name */
export function setView(name) {
  html.dataset.view = name;
  observer.disconnect();
  nearby.clear();
  rescale();
  if (name === "slides") prepare(current());
  else for (const frame of frames) if (frame.matches('.stepped, :not([data-steps="0"])')) showStep(frame, -1);
  if (name === "reading" || name === "overview") {
    for (const frame of frames) observer.observe(frame);
    prepare(current());
  }
  if (name === "overview") current().scrollIntoView({ block: "center" });
  pressButton("reading", name === "reading");
  emit("view");
}

let lookAhead = 0;

/** @param {HTMLElement | undefined} left The frame that was on show. */
function showCurrent(left) {
  const frame = current();
  if (frame !== left) {
    setFlag("turning", true);
    const back = left && frames.indexOf(left) > place.index;
    if (frame.dataset.transition) setProperty(frame, "--direction", back ? "-1" : "1");
    const focused = inFocus();
    if (left?.contains(focused)) focused?.blur();
    say(".announcement", `${titleOf(frame)}, ${frame.dataset.number}`);
  }
  prepare(frame);
  clearTimeout(lookAhead);
  lookAhead = setTimeout(() => {
    const next = frames[place.index + 1];
    if (next && view() === "slides") prepare(next);
    setFlag("turning", false);
  }, 60);
}

export function startViews() {
  listen("move", ({ frame }) => {
    ui(".progress").style.scale = `${place.index / (frames.length - 1 || 1)} 1`;
    if (view() === "slides") showCurrent(frame);
  });
  on(window, "resize", () => {
    const reflowed = flag("reflow");
    rescale();
    if (reflowed !== flag("reflow")) setView(view());
    else if (reflowed) refresh();
  });
  const refit = (/** @type {HTMLElement | undefined} */ frame) => {
    forgetFit(frame);
    if (frame && view() === "print") fit(frame);
    else if (!frame || frame === current() || nearby.has(frame)) refresh();
  };
  loadFonts().then(() => refit(undefined));
  const refitAround = (/** @type {Event} */ { target }) => {
    const frame = frameOf(/** @type {Element} */ (target));
    if (frame) refit(frame);
  };
  for (const name of ["load", "loadedmetadata", "toggle"]) on(main, name, refitAround, true);
}
