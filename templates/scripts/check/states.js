/** The states at which a live figure is checked. A state gives each control the number of its stop. */

import { stopOf } from "../live/controls.js";

/** @typedef {HTMLInputElement | HTMLSelectElement} Control */

const ALL_UP_TO = 100;
const MOST_CORNERS = 64;
const RANDOM_STATES = 30;

/** @param {Control} control */
function stopsOf(control) {
  if (control instanceof HTMLSelectElement) return control.length;
  return control.type === "checkbox" ? 2 : stopOf(control, control.max) + 1;
}

/** @param {Control} control */
export function presentStop(control) {
  if (control instanceof HTMLSelectElement) return control.selectedIndex;
  return control.type === "checkbox" ? +control.checked : stopOf(control);
}

/** @param {Control} control @param {number} stop */
export function moveTo(control, stop) {
  if (stop === presentStop(control)) return;
  if (control instanceof HTMLSelectElement) control.selectedIndex = stop;
  else if (control.type === "checkbox") control.checked = stop > 0;
  else control.valueAsNumber = +control.min + stop * +control.step;
  control.dispatchEvent(new Event("input", { bubbles: true }));
}

/** As an author would write it in a shortcode. @param {Control} control */
export function describe(control) {
  if (control instanceof HTMLSelectElement) return `${control.name}="${control.selectedOptions[0].text}"`;
  if (control.type === "checkbox") return `${control.name}=${control.checked}`;
  return `${control.name}=${(control.getAttribute("aria-valuetext") ?? control.value).replace("−", "-")}`;
}

/** @param {number[][]} choices @returns {number[][]} */
const combinations = ([first, ...rest]) =>
  first ? combinations(rest).flatMap((tail) => first.map((head) => [head, ...tail])) : [[]];

/** @param {number[][]} choices */
const countOf = (choices) => choices.reduce((count, stops) => count * stops.length, 1);

/** @param {number} count */
const upTo = (count) => Array.from({ length: count }, (_, index) => index);

/**
 * Every state of a small figure. Otherwise each control alone at its ends, the corners, and random states.
 * @param {Control[]} controls @param {number[]} usual
 */
export function sampleStates(controls, usual) {
  const sizes = controls.map(stopsOf);
  const ends = controls.map((control, i) => (control.type === "range" ? [0, sizes[i] - 1] : upTo(sizes[i])));
  const alone = ends.flatMap((stops, i) => stops.map((stop) => usual.with(i, stop)));
  let seed = 2027;
  const below = (/** @type {number} */ count) => {
    seed = (seed * 48271) % 0x7fffffff;
    return Math.floor((seed / 0x7fffffff) * count);
  };
  const corners =
    countOf(ends) <= MOST_CORNERS
      ? combinations(ends)
      : [
          sizes.map(() => 0),
          sizes.map((size) => size - 1),
          ...upTo(MOST_CORNERS).map(() => ends.map((stops) => stops[below(stops.length)])),
        ];
  const others =
    sizes.reduce((count, size) => count * size, 1) <= ALL_UP_TO
      ? combinations(sizes.map(upTo))
      : upTo(RANDOM_STATES).map(() => sizes.map(below));
  return [...new Map([...alone, ...corners, ...others].map((state) => [`${state}`, state])).values()];
}
