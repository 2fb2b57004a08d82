/** Steps that set controls. A slider glides to its value, so that the audience sees the curve move. */

import { Slider } from "../../live/controls.js";
import { setStop, setStops, stopOf } from "../../live/store.js";
import { current, place, view } from "../core/deck.js";
import { all } from "../core/dom.js";
import { listen } from "../core/events.js";
import { panelsOf, watchDeck } from "./figures.js";
import { stepOf } from "./steps.js";

/** @typedef {import("../../live/controls.js").Control} Control */

const GLIDE_MS = 650;

/** The sliders on their way, and the stop that each is going to. @type {Map<Control, number>} */
export const gliding = new Map();
let animation = 0;

/**
 * For each control that a step of this slide sets: its stop at `step`, and the step that gave it.
 * @param {HTMLElement} frame @param {number} step
 */
export function scriptAt(frame, step) {
  /** @type {Map<Control, {stop: number, since: number}>} */
  const script = new Map();
  for (const marker of all("[data-set]", frame).sort((a, b) => stepOf(a) - stepOf(b))) {
    const { placement, inputs } = JSON.parse(marker.dataset.set ?? "");
    const panel = panelsOf(frame).find((each) => each.placement === placement);
    for (const [name, value] of Object.entries(inputs)) {
      const control = panel?.control(name);
      const stop = control?.stopAt(value);
      if (!control || stop === undefined) continue;
      if (stepOf(marker) <= step) script.set(control, { stop, since: stepOf(marker) });
      else if (!script.has(control)) script.set(control, { stop: control.defaultStop, since: 0 });
    }
  }
  return script;
}

/** @param {HTMLElement} frame @param {number} step @param {import("../../live/store.js").Source} source */
export function jumpTo(frame, step, source) {
  setStops(
    [...scriptAt(frame, step)].map(([control, { stop }]) => [control, stop]),
    source,
  );
}

export function finishGliding() {
  cancelAnimationFrame(animation);
  setStops(gliding, "step");
  gliding.clear();
}

/** Moves only the controls that the steps in between set. @param {number} from @param {number} to */
function glide(from, to) {
  const before = scriptAt(current(), from);
  const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
  for (const [control, { stop, since }] of scriptAt(current(), to)) {
    if (since === before.get(control)?.since) continue;
    panelsOf(current())
      .find(({ controls }) => controls.includes(control))
      ?.stopPlaying();
    if (control instanceof Slider && !still) gliding.set(control, stop);
    else setStop(control, stop, "step");
  }
  const starts = new Map([...gliding.keys()].map((slider) => [slider, stopOf(slider)]));
  const began = performance.now();
  const advance = () => {
    const time = (performance.now() - began) / GLIDE_MS;
    if (time >= 1) return finishGliding();
    const eased = time * time * (3 - 2 * time);
    setStops(
      [...gliding].map(([slider, end]) => {
        const start = starts.get(slider) ?? end;
        return [slider, start + (end - start) * eased];
      }),
      "step",
    );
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
    else jumpTo(current(), place.step, "step");
  });
  // A hand on the slider wins, in either window.
  watchDeck((moved, source) => {
    if (source !== "step") for (const control of moved) gliding.delete(control);
  });
}
