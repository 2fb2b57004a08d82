/** The slides and the place in them. A frame is the HTML wrapper of one slide's <svg>. */

import { clamp, html, one, setClass } from "./dom.js";
import { emit } from "./events.js";

export const main = one("main.reveal");
export const width = Number(main.dataset.width);
export const height = Number(main.dataset.height);

/** @type {HTMLElement[]} */
export const frames = [];

export const place = { index: -1, step: 0 };

/** "slides", "overview", "reading" or "print". */
export const view = () => html.dataset.view ?? "";

export const current = () => frames[place.index];

/** @param {HTMLElement} frame */
export const svgOf = (frame) => /** @type {SVGSVGElement} */ (frame.firstElementChild);

/** @param {HTMLElement} frame */
export const idOf = (frame) => svgOf(frame).id;

/** @param {HTMLElement} frame */
export const titleOf = (frame) => svgOf(frame).getAttribute("aria-label") ?? "";

/** @param {HTMLElement} frame */
export const stepsOf = (frame) => Number(frame.dataset.steps);

/** @param {Element | null | undefined} element */
export const frameOf = (element) => /** @type {HTMLElement | undefined} */ (element?.closest(".slide-frame"));

/** The position of the slide that holds `element`, or -1. @param {Element | null | undefined} element */
export const indexOf = (element) => frames.indexOf(/** @type {HTMLElement} */ (frameOf(element)));

/** Where a pointer is, in the current slide's own pixels. @param {MouseEvent} event */
export function pointOf({ clientX, clientY }) {
  const box = current().getBoundingClientRect();
  const point = [((clientX - box.left) * width) / box.width, ((clientY - box.top) * height) / box.height];
  return point.map((value) => Math.round(value * 10) / 10);
}

/** A `mirrored` move repeats the other window's. @param {number} index */
export function go(index, step = 0, { mirrored = false } = {}) {
  const from = { frame: current(), step: place.step, mirrored };
  place.index = clamp(index, 0, frames.length - 1);
  const frame = current();
  place.step = clamp(step, 0, stepsOf(frame));
  if (frame !== from.frame) {
    if (from.frame) {
      setClass(from.frame, "current", false);
      svgOf(from.frame).removeAttribute("aria-current");
    }
    setClass(frame, "current", true);
    svgOf(frame).setAttribute("aria-current", "true");
  } else if (place.step === from.step) return;
  emit("move", from);
}

/** The slide and step that come next, if any do. @returns {[number, number] | undefined} */
export function upcoming() {
  if (place.step < stepsOf(current())) return [place.index, place.step + 1];
  if (place.index + 1 < frames.length) return [place.index + 1, 0];
}

export function nextStep() {
  const target = upcoming();
  if (target) go(...target);
}

export function previousStep() {
  if (place.step) go(place.index, place.step - 1);
  else if (place.index) go(place.index - 1, Infinity);
}
