/** Joins that turn numbers into SVG, as ldk/plot/svg.py does. */

import { rint } from "./elementwise.js";
import { at, commonLength } from "./storage.js";

/**
 * @typedef {import("./storage.js").List} List
 * @typedef {[tag: string, names: string[], values: string[], content: string | Tree[]]} Tree
 */

const finite = Number.isFinite;
const FARTHEST_PIXEL = 1e6;
const HUNDREDTHS = Array.from({ length: 100 }, (_, i) => `${i / 100}`.slice(1));

/** @param {number} value */
function pixel(value) {
  const units = rint(100 * Math.min(Math.abs(value), FARTHEST_PIXEL)) | 0;
  return (value < 0 && units ? "-" : "") + ((units / 100) | 0) + HUNDREDTHS[units % 100];
}

/** How a path closes each of its runs: not at all, by its two ends, or along the whole base. */
const OPEN = 0;
const BY_ENDS = 1;

/** @param {number} kind @param {List[]} lists */
export function path(kind, [x, y, base]) {
  let data = "";
  let start = 0;
  for (let i = 0; i <= x.length; i++) {
    if (finite(x[i]) && finite(y[i]) && (kind === OPEN || finite(at(base, i)))) {
      data += `${i > start ? "L" : "M"}${pixel(x[i])},${pixel(y[i])}`;
      continue;
    }
    if (kind !== OPEN && i > start) {
      const back = (/** @type {number} */ j) => `L${pixel(x[j])},${pixel(at(base, j))}`;
      if (kind === BY_ENDS) data += back(i - 1) + back(start);
      else for (let j = i - 1; j >= start; j--) data += back(j);
      data += "Z";
    }
    start = i + 1;
  }
  return [data];
}

/**
 * `pixels` tells of each attribute whether it is geometry. `nested` content is children, and other content text.
 * @param {[tag: string, names: string[], pixels: number[], nested: number]} setting @param {List[]} lists
 */
export function element([tag, names, pixels, nested], [show, content, ...columns]) {
  /** @type {Tree[]} */
  const trees = [];
  const count = commonLength([show, nested ? show : content, ...columns]);
  for (let i = 0; i < count; i++) {
    let visible = at(show, i);
    const values = columns.map((column, j) => {
      const value = at(column, i);
      if (typeof value === "string") return value;
      visible &&= finite(value);
      return pixels[j] ? pixel(value) : `${rint(value * 1e4) / 1e4}`;
    });
    if (visible) trees.push([tag, names, values, nested ? content : at(content, i)]);
  }
  return trees;
}
