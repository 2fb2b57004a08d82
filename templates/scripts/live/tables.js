/** Unpacks a figure's tables. docs/architecture.md describes their packing. */

/**
 * @typedef {{blob: number, planes?: number, scale?: number, lags?: number[], holes?: number}} Packed
 * @typedef {(bytes: Uint8Array) => string} Decode
 */

/** What each mark in the plane of holes stands for. 0 is no hole. */
const HOLES = [0, NaN, Infinity, -Infinity, -0];

/** @param {Uint8Array} bytes @param {number} planes @param {number} count */
function readFloats(bytes, planes, count) {
  const raw = new Uint8Array(8 * count);
  for (let plane = 0; plane < planes; plane++) {
    for (let i = 0; i < count; i++) raw[8 * i + plane] = bytes[plane * count + i];
  }
  return new Float64Array(raw.buffer);
}

/** @param {Uint8Array} bytes @param {number} planes @param {number} count */
function readIntegers(bytes, planes, count) {
  const values = new Float64Array(count);
  for (let i = 0; i < count; i++) {
    let zigzag = 0;
    for (let plane = planes - 1; plane >= 0; plane--) zigzag = 256 * zigzag + bytes[plane * count + i];
    values[i] = zigzag % 2 ? -(zigzag + 1) / 2 : zigzag / 2;
  }
  return values;
}

/** @param {any[] | Packed} table @param {Uint8Array[]} blobs @param {Decode} decode @returns {any} */
export function unpackTable(table, blobs, decode) {
  if (Array.isArray(table)) return table;
  const { planes, scale, lags = [], holes = 0 } = table;
  const bytes = blobs[table.blob];
  if (!planes) return JSON.parse(decode(bytes));
  const count = bytes.length / (planes + holes);
  if (!scale) return readFloats(bytes, planes, count);
  const values = readIntegers(bytes, planes, count);
  for (const lag of lags) for (let i = lag; i < count; i++) values[i] += values[i - lag];
  const marks = bytes.subarray(planes * count);
  return values.map((value, i) => (marks[i] ? HOLES[marks[i]] : value / scale));
}
