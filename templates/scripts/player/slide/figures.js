/** Brings a slide's figures to life, and reads and sets their controls. */

import { stopPlaying, wireControls } from "../../live/controls.js";
import { mount } from "../../live/mount.js";
import { current, frameOf } from "../core/deck.js";
import { all } from "../core/dom.js";
import { listen } from "../core/events.js";

/** @typedef {HTMLInputElement & Partial<Pick<HTMLSelectElement, "options">>} Control */

/** @param {ParentNode} within */
export const formsIn = (within) => /** @type {HTMLFormElement[]} */ (all("form[data-controls]", within));

export const CONTROLS = "form[data-controls] :is(input, select)";

/** @param {ParentNode} within */
export const controlsIn = (within) => /** @type {Control[]} */ (all(CONTROLS, within));

/** @param {Control} control */
export const read = (control) => (control.type === "checkbox" ? `${control.checked}` : control.value);

/** @param {Control} control */
export function defaultOf(control) {
  if (control.type === "checkbox") return `${control.defaultChecked}`;
  return control.defaultValue ?? [...(control.options ?? [])].find((option) => option.defaultSelected)?.value;
}

/** Whether `value` is one that the control can hold. @param {Control} control @param {string} value */
export function accepts(control, value) {
  if (control.type === "checkbox") return value === "true" || value === "false";
  if (control.options) return [...control.options].some((option) => option.value === value);
  return /^-?[\d.]+(e[-+]?\d+)?$/.test(value) && +value >= +control.min && +value <= +control.max;
}

/** Moves a control as a hand would. @param {Control} control @param {string} value */
export function write(control, value) {
  const before = read(control);
  if (control.type === "checkbox") control.checked = value === "true";
  else control.value = value;
  if (read(control) === before) return;
  const frame = frameOf(control);
  if (frame) wake(frame);
  control.dispatchEvent(new Event("input", { bubbles: true }));
}

/** @type {WeakMap<HTMLElement, Promise<unknown>>} */
const awake = new WeakMap();

/** Resolves when the frame's figures follow their controls. @param {HTMLElement} frame */
export function wake(frame) {
  if (!awake.has(frame)) {
    formsIn(frame).forEach(wireControls);
    const figures = /** @type {NodeListOf<SVGSVGElement>} */ (frame.querySelectorAll("svg[data-tables]"));
    awake.set(frame, Promise.all([...figures].map(mount)));
  }
  return awake.get(frame);
}

export function startFigures() {
  listen("near", wake);
  listen("move", ({ frame }) => frame && frame !== current() && formsIn(frame).forEach(stopPlaying));
}
