/** Moves sliders gradually, so that the audience sees the curve move. */

import { Slider } from "../../live/controls.js";
import { setStops, stopOf } from "../../live/store.js";

/** @typedef {import("../../live/controls.js").Control} Control */

const GLIDE_MS = 650;

/** @type {Map<Control, {from: number, to: number, began: number}>} */
const gliding = new Map();
let animation = 0;

/** The stop that a control is at, or is on its way to. @param {Control} control */
export const targetOf = (control) => gliding.get(control)?.to ?? stopOf(control);

/** @param {Control} control */
export const cancelGlide = (control) => gliding.delete(control);

/** @param {number} now */
function moveSliders(now) {
  cancelAnimationFrame(animation);
  const stops = new Map();
  for (const [slider, { from, to, began }] of gliding) {
    const time = Math.min(1, (now - began) / GLIDE_MS);
    stops.set(slider, from + (to - from) * time * time * (3 - 2 * time));
    if (time === 1) gliding.delete(slider);
  }
  setStops(stops, "glide");
  if (gliding.size) animation = requestAnimationFrame(() => moveSliders(performance.now()));
}

export const finishGliding = () => moveSliders(Infinity);

/** Other kinds of control move at once. @param {Map<Control, number>} stops */
export function glideTo(stops) {
  const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
  const now = performance.now();
  for (const [control, to] of stops) {
    const began = control instanceof Slider && !still ? now : -Infinity;
    gliding.set(control, { from: stopOf(control), to, began });
  }
  moveSliders(now);
}
