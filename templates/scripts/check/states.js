/** The states at which a live figure is checked. A state gives each control the number of its stop. */

import { Select, Slider } from "../live/controls.js";

/** @typedef {import("../live/controls.js").Control} Control */

const ALL_UP_TO = 100;
const MOST_CORNERS = 64;
const RANDOM_STATES = 30;

/** Through the input, since the store is the player's own. @param {Control} control @param {number} stop */
export function moveTo(control, stop) {
  if (stop === control.read()) return;
  control.write(stop);
  control.input.dispatchEvent(new Event("input", { bubbles: true }));
}

/** As an author would write it in a shortcode. @param {Control} control */
export function describe(control) {
  const stop = control.read();
  if (control instanceof Select) return `${control.name}="${control.readout(stop)}"`;
  const isListed = control.input.hasAttribute("data-readouts");
  return `${control.name}=${isListed ? control.readout(stop).replace("−", "-") : control.valueAt(stop)}`;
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
  const sizes = controls.map((control) => control.size);
  const ends = controls.map((control, i) => (control instanceof Slider ? [0, sizes[i] - 1] : upTo(sizes[i])));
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
