/** Steps that set controls. A value that a hand then changes is there again when the step comes back. */

import { setStops, stopOf, watch } from "../../live/store.js";
import { current, frames, place, view } from "../core/deck.js";
import { all, one } from "../core/dom.js";
import { emit, listen } from "../core/events.js";
import { Topic } from "../core/shared.js";
import { controlsOf, glideInBothWindows, keyOf, panelsOf } from "./figures.js";
import { finishGliding } from "./glide.js";
import { stepOf } from "./steps.js";

/** @typedef {import("../../live/controls.js").Control} Control */

/** The values that stand in for the script's, by control and step. @type {Topic<string | null>} */
const byHand = new Topic("by hand", "reload", () => emit("script"));

/** @param {Control} control @param {number} since */
const keyAt = (control, since) => `${keyOf(control)} ${since}`;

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

/** Where going to this step puts the controls that steps set. @param {HTMLElement} frame @param {number} step */
export function stopsAt(frame, step) {
  /** @type {Map<Control, number>} */
  const stops = new Map();
  for (const [control, { stop, since }] of scriptAt(frame, step)) {
    const value = byHand.get(keyAt(control, since));
    stops.set(control, (typeof value === "string" ? control.stopAt(value) : undefined) ?? stop);
  }
  return stops;
}

/** @param {HTMLElement} frame @param {Control[]} moved */
function remember(frame, moved) {
  /** @type {Record<string, string | null>} */
  const values = {};
  for (const [control, { stop, since }] of scriptAt(frame, frame === current() ? place.step : 0)) {
    if (!moved.includes(control)) continue;
    values[keyAt(control, since)] = stopOf(control) === stop ? null : control.valueAt(stopOf(control));
  }
  byHand.publish(values);
}

/** Moves only the controls that the steps in between set. @param {number} from @param {number} to */
function takeStep(from, to) {
  const [before, after] = [from, to].map((step) => scriptAt(current(), step));
  const stops = stopsAt(current(), to);
  for (const [control, { since }] of after) if (since === before.get(control)?.since) stops.delete(control);
  for (const panel of panelsOf(current())) {
    if (panel.controls.some((control) => stops.has(control))) panel.setPlaying("");
  }
  glideInBothWindows(stops);
}

export function startScripted() {
  byHand.restore();
  for (const frame of frames.filter((each) => controlsOf(each).length && one("[data-set]", each))) {
    watch(controlsOf(frame), (moved, source) => {
      if (source === "hand" || source === "play" || source === "address") remember(frame, moved);
    });
  }
  listen("move", ({ frame, step, mirrored }) => {
    finishGliding();
    // The window that took the step sends the values.
    if (mirrored || view() !== "slides") return;
    if (frame === current()) takeStep(step, place.step);
    else setStops(stopsAt(current(), place.step), "step");
  });
}
