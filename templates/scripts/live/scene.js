/** Joins that turn numbers into SVG, as ldk/plot/svg.py does. */

import { rint } from "./elementwise.js";
import { isolines } from "./isolines.js";
import { image } from "./raster.js";
import { at, commonLength } from "./storage.js";

/**
 * @typedef {import("./storage.js").List} List
 * @typedef {[tag: string, names: string[], values: string[], content: string | Tree[]]} Tree
 */

const finite = Number.isFinite;
const FARTHEST_PIXEL = 1e6;
const ITEMS_IN_A_MERGED_PATH = 64;
/** Kinds of path. The one between the last two closes each run on itself. */
const [OPEN, TO_BASE, ALONG_BASE, ROWS] = [0, 1, 2, 4];
const HUNDREDTHS = Array.from({ length: 100 }, (_, i) => `${i / 100}`.slice(1));

/** @param {number} value */
function pixel(value) {
  const units = rint(100 * Math.min(Math.abs(value), FARTHEST_PIXEL)) | 0;
  return (value < 0 && units ? "-" : "") + ((units / 100) | 0) + HUNDREDTHS[units % 100];
}

/** A closed shape for each row. @param {List[]} lists */
function shapes([x, y, [width]]) {
  const all = [];
  for (let start = 0; start < x.length; start += width) {
    let data = "";
    for (let i = start; i < start + width; i++)
      data += `${i > start ? "L" : "M"}${pixel(x[i])},${pixel(y[i])}`;
    all.push(`${data}Z`);
  }
  return all;
}

/** @param {number} kind @param {List[]} lists */
function path(kind, lists) {
  if (kind === ROWS) return shapes(lists);
  const [x, y, base] = lists;
  let data = "";
  let start = 0;
  for (let i = 0; i <= x.length; i++) {
    if (finite(x[i]) && finite(y[i]) && (!base || finite(at(base, i)))) {
      data += `${i > start ? "L" : "M"}${pixel(x[i])},${pixel(y[i])}`;
      continue;
    }
    if (kind !== OPEN && i > start) {
      const back = (/** @type {number} */ j) => `L${pixel(x[j])},${pixel(at(base, j))}`;
      if (kind === ALONG_BASE) for (let j = i - 1; j >= start; j--) data += back(j);
      else if (kind === TO_BASE) data += back(i - 1) + back(start);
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
function element([tag, names, pixels, nested], [show, content, ...columns]) {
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

/** Paths that differ only in their first attribute, the data, are dealt out over fewer. @param {unknown} _ @param {Tree[][]} lists */
function merge(_, [trees]) {
  /** @type {Map<string, number[]>} */
  const groups = new Map();
  trees.forEach(([, , values], place) => {
    const key = values.length === 2 ? values[1] : values.slice(1).join("\0");
    if (!groups.get(key)?.push(place)) groups.set(key, [place]);
  });
  /** @type {Tree[]} */
  const merged = [];
  for (const group of groups.values()) {
    const count = Math.ceil(group.length / ITEMS_IN_A_MERGED_PATH);
    for (let first = 0; first < count; first++) {
      const [tag, names, [, ...others], content] = trees[group[first]];
      let data = "";
      for (let i = first; i < group.length; i += count) data += trees[group[i]][2][0];
      merged[group[first]] = [tag, names, [data, ...others], content];
    }
  }
  return merged.filter(Boolean);
}

/** @type {Record<string, (setting: any, lists: List[]) => List>} */
export const SCENE_JOINS = {
  path,
  element,
  merge,
  image,
  contour: (closed, lists) => path(OPEN, isolines(closed, lists)),
};
