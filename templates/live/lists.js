/** Joins over whole lists. Those with a `width` treat the list as rows of that length. */

import { listFor, operation } from "./elementwise.js";

/** @typedef {import("./elementwise.js").List} List */

/** @param {number} length @param {(i: number) => any} item @returns {List} */
function tabulate(length, item) {
  const out = listFor(length && item(0), length);
  for (let i = 0; i < length; i++) out[i] = item(i);
  return out;
}

/** Adds in NumPy's order, so that a sum rounds the same way. @param {List} x @param {number} at @param {number} n @returns {number} */
function sum(x, at, n) {
  const half = (n >> 4) << 3;
  if (n > 128) return sum(x, at, half) + sum(x, at + half, n - half);
  const lanes = [0, 0, 0, 0, 0, 0, 0, 0];
  let i = 0;
  for (; i < (n & ~7); i++) lanes[i & 7] += x[at + i];
  let total = lanes[0] + lanes[1] + (lanes[2] + lanes[3]) + (lanes[4] + lanes[5] + (lanes[6] + lanes[7]));
  for (; i < n; i++) total += x[at + i];
  return total;
}

/** NaN sorts last. @param {number} a @param {number} b */
const compare = (a, b) => a - b || +Number.isNaN(a) - +Number.isNaN(b);

/** @type {Record<string, (setting: any, lists: List[]) => List>} */
export const LIST_JOINS = {
  slice: (_, [x, [start], [length]]) => x.slice(start, start + length),
  gather: (_, [x, indices]) => tabulate(indices.length, (i) => x[indices[i]]),
  sum: (_, [x, [width]]) => tabulate(x.length / width, (row) => sum(x, row * width, width)),
  scan(name, [x, [width]]) {
    const apply = operation(name);
    let total = 0;
    return tabulate(x.length, (i) => {
      total = i % width ? apply(total, x[i]) : x[i];
      return total;
    });
  },
  order: (_, [x, [width]]) =>
    tabulate(x.length, (i) => i).sort(
      (/** @type {number} */ i, /** @type {number} */ j) =>
        Math.floor(i / width) - Math.floor(j / width) || compare(x[i], x[j]) || i - j,
    ),
  search: (right, [sorted, x]) =>
    tabulate(x.length, (i) => {
      let [low, high] = [0, sorted.length];
      while (low < high) {
        const middle = (low + high) >> 1;
        const side = compare(sorted[middle], x[i]);
        if (side < 0 || (right && !side)) low = middle + 1;
        else high = middle;
      }
      return low;
    }),
  dot(_, [a, b, [width]]) {
    const columns = b.length / width;
    return tabulate((a.length / width) * columns, (i) => {
      const [row, column] = [Math.floor(i / columns) * width, (i % columns) * width];
      let total = 0;
      for (let k = 0; k < width; k++) total += a[row + k] * b[column + k];
      return total;
    });
  },
};

/** @param {List[]} lists @returns {List} */
export function concatenate(lists) {
  /** @type {any[]} */
  const items = [];
  for (const list of lists) for (const item of list) items.push(item);
  return tabulate(items.length, (i) => items[i]);
}
