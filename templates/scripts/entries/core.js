/** What the build calls in V8 to check a figure's tables against its Python. */

import { load } from "../live/program.js";
import { unpackTable } from "../live/tables.js";

const INEXACT = /^(exp|log|pow|a?(sin|cos|tan)|cbrt|dot|sum|repeat|iterate)/;
/** SciPy's own solution of a differential equation is this much less exact than a special function. */
const SOLUTION_ERROR = 1e4;

/** @typedef {import("../live/program.js").Document} Document */

/** @param {Uint8Array} bytes */
function decodeAscii(bytes) {
  let text = "";
  for (let i = 0; i < bytes.length; i += 4096) text += String.fromCharCode(...bytes.subarray(i, i + 4096));
  return text;
}

/** @param {Uint8Array} bytes @param {number[]} ends */
const split = (bytes, ends) => ends.map((end, i) => bytes.subarray(ends[i - 1] ?? 0, end));

/**
 * Gives a function that draws a state.
 * @param {Uint8Array} bytes the inflated blobs, end to end
 * @param {number[]} ends @param {Document} source @param {Parameters<typeof load>[3]} [adjust]
 */
function open(bytes, ends, source, adjust) {
  const draw = load(source, split(bytes, ends), decodeAscii, adjust).makeDraw();
  return (/** @type {number[]} */ state) => draw(state);
}

Object.assign(globalThis, {
  /** @param {Uint8Array} bytes @param {number[]} ends @param {Document} source @param {number[][]} states */
  drawAll: (bytes, ends, source, states) => states.map(open(bytes, ends, source)),
  /** @param {Uint8Array} bytes @param {number[]} ends @param {Document} source @param {number[][]} states */
  drawBlocks(bytes, ends, source, states) {
    // Nothing then needs the joins behind a chart, so they are not computed.
    const joins = unpackTable(source.joins, split(bytes, ends), decodeAscii).map(
      (/** @type {any[]} */ join) =>
        join[0] === "element" && join[1][0] === "svg" ? ["const", [["svg", [], [], ""]]] : join,
    );
    return states.map(open(bytes, ends, { ...source, joins }));
  },
  /**
   * The trees that differences in the last bits of inexact joins could give.
   * @param {Uint8Array} bytes @param {number[]} ends @param {Document} source
   * @param {number[]} state @param {number} tolerance @param {number} count
   */
  drawDisturbed(bytes, ends, source, state, tolerance, count) {
    let seed = 1;
    /** @param {string} name */
    const factor = (name) => {
      seed = (seed * 48271) % 2147483647;
      return 1 + tolerance * (name === "iterate" ? SOLUTION_ERROR : 1) * (seed / 2 ** 30 - 1);
    };
    return Array.from({ length: count }, () =>
      open(bytes, ends, source, (name, result) =>
        INEXACT.test(name) ? result.map((/** @type {number} */ value) => value * factor(name)) : result,
      )(state),
    );
  },
});
