/** Joins that work item by item. Every value is a flat list, and a list of one stands for any length. */

import { format } from "./format.js";

/** @typedef {any} List */

/** Round half to even. @param {number} x */
export function rint(x) {
  const up = Math.round(x);
  return up - x === 0.5 && up % 2 ? up - 1 : up;
}

/** Arithmetic comes first. Any other name is one of Math's functions. @type {Record<string, (a: any, b: any, c: any) => any>} */
const OPERATIONS = {
  add: (a, b) => a + b,
  sub: (a, b) => a - b,
  mul: (a, b) => a * b,
  div: (a, b) => a / b,
  // Powers of ten must be exact, since ticks are made of them.
  pow: (a, b) => (a === 10 && b % 1 === 0 ? +`1e${b}` : a === 1 ? 1 : a ** b),
  rem: (a, b) => a % b,
  lt: (a, b) => +(a < b),
  le: (a, b) => +(a <= b),
  eq: (a, b) => +(a === b),
  where: (a, b, c) => (a ? b : c),
  number: (a) => +a,
  replace: (a, b, c) => a.split(b).join(c),
  pad: (a, width, fill) => {
    const gap = fill.repeat(Math.max(0, Math.abs(width) - [...a].length));
    return width < 0 ? a + gap : gap + a;
  },
  rint,
  format,
};

/** @param {string} name @returns {(...items: any[]) => any} */
export const operation = (name) => OPERATIONS[name] ?? /** @type {any} */ (Math)[name];

/** @param {List[]} lists @returns {number} */
export function commonLength(lists) {
  for (const { length } of lists) if (length !== 1) return length;
  return 1;
}

// Numbers are cut from a shared slab, since allocating each list costs more than filling it.
const SLAB_LENGTH = 8192;
let slab = new Float64Array();
let used = 0;

/** A list for `length` items like `item`. @param {unknown} item @param {number} length @returns {List} */
export function listFor(item, length) {
  if (typeof item !== "number") return Array(length);
  used += length;
  if (used > slab.length) [slab, used] = [new Float64Array(SLAB_LENGTH + length), length];
  return slab.subarray(used - length, used);
}

const ARITHMETIC = Object.values(OPERATIONS).slice(0, 4);

/** @param {(...items: any[]) => any} apply @param {List[]} lists @returns {List} */
export function elementwise(apply, lists) {
  const a = lists[0];
  const b = lists[1] ?? a;
  const c = lists[2] ?? b;
  const length = commonLength(lists);
  if (!length) return [];
  const first = apply(a[0], b[0], c[0]);
  if (length === 1) return [first];
  const out = listFor(first, length);
  const da = +(a.length > 1);
  const db = +(b.length > 1);
  const dc = +(c.length > 1);
  // Most work is arithmetic, which is several times faster without a call for each item.
  const kind = out.buffer ? ARITHMETIC.indexOf(apply) : -1;
  if (kind < 0) for (let i = 0; i < length; i++) out[i] = apply(a[i * da], b[i * db], c[i * dc]);
  else arithmetic(kind, out, da ? a : out.fill(a[0]), db ? b : out.fill(b[0]));
  return out;
}

/** @param {number} kind @param {List} out @param {List} a @param {List} b */
function arithmetic(kind, out, a, b) {
  for (let i = 0; i < out.length; i++) {
    out[i] = kind > 1 ? (kind > 2 ? a[i] / b[i] : a[i] * b[i]) : kind ? a[i] - b[i] : a[i] + b[i];
  }
}
