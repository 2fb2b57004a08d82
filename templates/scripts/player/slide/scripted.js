/** Steps that set controls. A slider glides to its value, so that the audience sees the curve move. */

import { stopPlaying } from "../../live/controls.js";
import { current, place } from "../core/deck.js";
import { all, on } from "../core/dom.js";
import { listen } from "../core/events.js";
import { view } from "../views/views.js";
import { controlsIn, defaultOf, formsIn, write } from "./figures.js";
import { stepOf } from "./steps.js";

/** @typedef {import("./figures.js").Control} Control */

const GLIDE_MS = 650;

/** The sliders on their way, and where each is going. @type {Map<Control, string>} */
export const gliding = new Map();
let animation = 0;

/**
 * For each control that a step of this slide sets: its value at `step`, and the step that gave it.
 * @param {HTMLElement} frame @param {number} step
 */
export function scriptAt(frame, step) {
  /** @type {Map<Control, {value: string, since: number}>} */
  const script = new Map();
  for (const marker of all("[data-set]", frame).sort((a, b) => stepOf(a) - stepOf(b))) {
    const { placement, inputs } = JSON.parse(marker.dataset.set ?? "");
    const form = formsIn(frame).find((each) => each.getAttribute("data-placement") === placement);
    for (const control of form ? controlsIn(form) : []) {
      if (!Object.hasOwn(inputs, control.name)) continue;
      if (stepOf(marker) <= step) script.set(control, { value: inputs[control.name], since: stepOf(marker) });
      else if (!script.has(control)) script.set(control, { value: defaultOf(control), since: 0 });
    }
  }
  return script;
}

/** @param {HTMLElement} frame @param {number} step */
export function jumpTo(frame, step) {
  for (const [control, { value }] of scriptAt(frame, step)) write(control, value);
}

export function finishGliding() {
  cancelAnimationFrame(animation);
  for (const [slider, value] of gliding) write(slider, value);
  gliding.clear();
}

/** Moves only the controls that the steps in between set. @param {number} from @param {number} to */
function glide(from, to) {
  const before = scriptAt(current(), from);
  const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
  for (const [control, { value, since }] of scriptAt(current(), to)) {
    if (since === before.get(control)?.since) continue;
    if (control.form) stopPlaying(control.form);
    if (control.type === "range" && !still) gliding.set(control, value);
    else write(control, value);
  }
  const starts = new Map([...gliding.keys()].map((slider) => [slider, +slider.value]));
  const began = performance.now();
  const advance = () => {
    const time = (performance.now() - began) / GLIDE_MS;
    if (time >= 1) return finishGliding();
    const eased = time * time * (3 - 2 * time);
    for (const [slider, value] of gliding) {
      const start = starts.get(slider) ?? 0;
      write(slider, `${start + (+value - start) * eased}`);
    }
    animation = requestAnimationFrame(advance);
  };
  if (gliding.size) advance();
}

export function startScripted() {
  listen("move", ({ frame, step }) => {
    finishGliding();
    // The window that took the step sends the values.
    if (place.mirroring || view() !== "slides") return;
    if (frame === current()) glide(step, place.step);
    else jumpTo(current(), place.step);
  });
  // A hand on the slider wins, in either window.
  on(window, "input", (event) => {
    if (event.isTrusted || place.mirroring) gliding.delete(/** @type {Control} */ (event.target));
  });
}
