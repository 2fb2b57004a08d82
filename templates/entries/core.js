/** What the build calls in V8 to check a figure's tables against its Python. */

import { load } from "../live/program.js";

const INEXACT = /^(exp|log|pow|a?(sin|cos|tan)|cbrt|dot|sum|repeat)/;

/** @type {(adjust?: Parameters<typeof load>[3]) => ReturnType<ReturnType<typeof load>>} */
let start;
/** @type {ReturnType<typeof start>} */
let draw;
/** The inflated blobs, end to end. */
let buffer = new ArrayBuffer(0);

/** @param {Uint8Array} bytes */
function decodeAscii(bytes) {
  let text = "";
  for (let i = 0; i < bytes.length; i += 4096) text += String.fromCharCode(...bytes.subarray(i, i + 4096));
  return text;
}

Object.assign(globalThis, {
  /** An empty buffer cannot be handed to Python. @param {number} size */
  allocate(size) {
    buffer = new ArrayBuffer(size + 1);
    return buffer;
  },
  /** @param {string} source @param {number[]} ends of the blobs in the buffer */
  open(source, ends) {
    const blobs = ends.map((end, i) => new Uint8Array(buffer).subarray(ends[i - 1] ?? 0, end));
    start = (adjust) => load(JSON.parse(source), blobs, decodeAscii, adjust)();
    draw = start();
    return null;
  },
  /** @param {number[][]} states */
  drawAll: (states) => states.map(draw),
  /**
   * The trees that differences in the last bits of inexact joins could give.
   * @param {number[]} state @param {number} tolerance @param {number} count
   */
  drawDisturbed(state, tolerance, count) {
    let seed = 1;
    const factor = () => {
      seed = (seed * 48271) % 2147483647;
      return 1 + tolerance * (seed / 2 ** 30 - 1);
    };
    return Array.from({ length: count }, () =>
      start((name, result) =>
        INEXACT.test(name) ? result.map((/** @type {number} */ value) => value * factor()) : result,
      )(state),
    );
  },
});
