/** Joins over whole lists. Those with a `width` treat the list as rows of that length. */

import { arithmetic } from "./elementwise.js";
import { concatenate, numbers, tabulate } from "./storage.js";

/** @typedef {import("./storage.js").List} List */

/** Adds in NumPy's order, so that a sum rounds the same way. @param {List} x @param {number} at @param {number} n @returns {number} */
function sum(x, at, n) {
  // NumPy halves a long row at a multiple of eight, and adds a short one in eight lanes.
  const half = 8 * Math.floor(n / 16);
  if (n > 128) return sum(x, at, half) + sum(x, at + half, n - half);
  const lanes = [0, 0, 0, 0, 0, 0, 0, 0];
  let i = 0;
  for (; i < n - (n % 8); i++) lanes[i % 8] += x[at + i];
  let total = lanes[0] + lanes[1] + (lanes[2] + lanes[3]) + (lanes[4] + lanes[5] + (lanes[6] + lanes[7]));
  for (; i < n; i++) total += x[at + i];
  return total;
}

/** NaN sorts last. @param {number} a @param {number} b */
const compare = (a, b) => a - b || +Number.isNaN(a) - +Number.isNaN(b);

/** @type {Record<string, (setting: any, lists: List[], spare: List) => List>} */
export const LIST_JOINS = {
  cat: (_, lists, spare) => concatenate(lists, spare),
  slice: (_, [x, [start], [length]]) => x.slice(start, start + length),
  gather: (_, [x, indices], spare) => tabulate(spare, indices.length, (i) => x[indices[i]]),
  sum: (_, [x, [width]], spare) => tabulate(spare, x.length / width, (row) => sum(x, row * width, width)),
  scan(name, [x, [width]], spare) {
    const out = numbers(spare, x.length);
    out.set(x);
    // Each item is joined to the result before it, which has just been written.
    const next = out.subarray(1);
    for (let row = 0; row < x.length; row += width)
      arithmetic(name, next, out, next, next, row | 0, (row + width - 1) | 0);
    return out;
  },
  order: (_, [x, [width]], spare) =>
    tabulate(spare, x.length, (i) => i).sort(
      (/** @type {number} */ i, /** @type {number} */ j) =>
        Math.floor(i / width) - Math.floor(j / width) || compare(x[i], x[j]) || i - j,
    ),
  search: (right, [sorted, x], spare) =>
    tabulate(spare, x.length, (i) => {
      let [low, high] = [0, sorted.length];
      while (low < high) {
        const middle = (low + high) >> 1;
        const side = compare(sorted[middle], x[i]);
        if (side < 0 || (right && !side)) low = middle + 1;
        else high = middle;
      }
      return low;
    }),
  dot(_, [a, b, [width]], spare) {
    const columns = b.length / width;
    return tabulate(spare, (a.length / width) * columns, (i) => {
      const [row, column] = [Math.floor(i / columns) * width, (i % columns) * width];
      let total = 0;
      for (let k = 0; k < width; k++) total += a[row + k] * b[column + k];
      return total;
    });
  },
};
