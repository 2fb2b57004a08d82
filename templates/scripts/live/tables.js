/** Unpacks a figure's tables. ldk/live/packing.py writes them. */

/**
 * @typedef {{blob: number, planes?: number, scale?: number, lags?: number[], holes?: number}} Packed
 * @typedef {(bytes: Uint8Array) => string} Decode
 */

const HOLES = [0, NaN, Infinity, -Infinity, -0];

/** @param {any[] | Packed} table @param {Uint8Array[]} blobs @param {Decode} decode @returns {any} */
export function unpackTable(table, blobs, decode) {
  if (Array.isArray(table)) return table;
  const { planes, scale, lags = [], holes = 0 } = table;
  const bytes = blobs[table.blob];
  if (!planes) return JSON.parse(decode(bytes));
  const count = bytes.length / (planes + holes);
  const values = new Float64Array(count);
  const raw = new Uint8Array(values.buffer);
  for (let i = 0; i < count; i++) {
    let folded = 0;
    for (let plane = planes; plane--; ) {
      raw[8 * i + plane] = bytes[plane * count + i];
      folded = 256 * folded + raw[8 * i + plane];
    }
    if (scale) values[i] = folded % 2 ? -(folded + 1) / 2 : folded / 2;
  }
  if (!scale) return values;
  for (const lag of lags) for (let i = lag; i < count; i++) values[i] += values[i - lag];
  return values.map((value, i) =>
    bytes[planes * count + i] ? HOLES[bytes[planes * count + i]] : value / scale,
  );
}
