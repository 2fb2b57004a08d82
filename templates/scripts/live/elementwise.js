/** Joins that work item by item. */

import { format } from "./format.js";
import { at, commonLength, isNumbers, numbers, tabulate } from "./storage.js";

/** @typedef {import("./storage.js").List} List */

/** Round half to even. @param {number} x */
export function rint(x) {
  const up = Math.round(x);
  return up - x === 0.5 && up % 2 ? up - 1 : up;
}

/** Powers of ten must be exact, since ticks are made of them. @param {number} x @param {number} y */
function power(x, y) {
  if (x === 10 && y % 1 === 0) return +`1e${y}`;
  // JavaScript has NaN for 1 to an infinite power.
  return x === 1 ? 1 : x ** y;
}

/** For inputs of which one at least is text. @type {Record<string, (a: any, b: any, c: any) => any>} */
const ON_TEXT = {
  add: (a, b) => a + b,
  eq: (a, b) => +(a === b),
  where: (a, b, c) => (a ? b : c),
  number: (a) => +a,
  replace: (a, b, c) => a.split(b).join(c),
  pad: (a, width, fill) => {
    const gap = fill.repeat(Math.max(0, Math.abs(width) - [...a].length));
    return width < 0 ? a + gap : gap + a;
  },
  format,
};

/** @param {string} name @param {List[]} lists @param {List} spare @returns {List} */
export function elementwise(name, lists, spare) {
  const a = lists[0];
  const b = lists[1] ?? a;
  const c = lists[2] ?? b;
  const length = commonLength(lists);
  return isNumbers(a) && isNumbers(b) && isNumbers(c)
    ? arithmetic(name, numbers(spare, length), a, b, c, 0, length)
    : tabulate(spare, length, (i) => ON_TEXT[name](at(a, i), at(b, i), at(c, i)));
}

/**
 * Fills a stretch of `out`, from left to right. The operations are spelled out, the commonest first,
 * since calling a function for each item would take most of the time.
 * @param {string} name @param {Float64Array} out @param {Float64Array} a @param {Float64Array} b
 * @param {Float64Array} c @param {number} start @param {number} end
 */
export function arithmetic(name, out, a, b, c, start, end) {
  const strideA = a.length > 1 ? 1 : 0;
  const strideB = b.length > 1 ? 1 : 0;
  const strideC = c.length > 1 ? 1 : 0;
  for (let i = start; i < end; i++) {
    const x = a[i * strideA];
    const y = b[i * strideB];
    let result;
    if (name === "mul") result = x * y;
    else if (name === "add") result = x + y;
    else if (name === "sub") result = x - y;
    else if (name === "where") result = x ? y : c[i * strideC];
    else if (name === "max") result = Math.max(x, y);
    else if (name === "min") result = Math.min(x, y);
    else if (name === "div") result = x / y;
    else if (name === "lt") result = x < y ? 1 : 0;
    else if (name === "le") result = x <= y ? 1 : 0;
    else if (name === "eq") result = x === y ? 1 : 0;
    else if (name === "abs") result = Math.abs(x);
    else if (name === "exp") result = Math.exp(x);
    else if (name === "log") result = Math.log(x);
    else if (name === "rem") result = x % y;
    else if (name === "rint") result = rint(x);
    else if (name === "pow") result = power(x, y);
    else result = +(/** @type {any} */ (Math)[name](x, y));
    out[i] = result;
  }
  return out;
}
