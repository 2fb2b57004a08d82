/** A dense field as a PNG with a palette, as ldk/plot/raster.py writes it but not deflated. */

/** @typedef {import("./storage.js").List} List */

const GAP = 255;
const SIGNATURE = [137, 80, 78, 71, 13, 10, 26, 10];
const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const CRC_TABLE = Int32Array.from({ length: 256 }, (_, byte) => {
  for (let bit = 0; bit < 8; bit++) byte = (byte >>> 1) ^ (byte & 1 ? 0xedb88320 : 0);
  return byte;
});

/** @param {number} value */
const word = (value) => [value >>> 24, value >>> 16, value >>> 8, value];
/** @param {string} text */
const codes = (text) => [...text].map((character) => character.charCodeAt(0));

/** @param {ArrayLike<number>[]} parts */
function joined(parts) {
  const bytes = new Uint8Array(parts.reduce((length, part) => length + part.length, 0));
  let at = 0;
  for (const part of parts) {
    bytes.set(part, at);
    at += part.length;
  }
  return bytes;
}

/** @param {string} name @param {ArrayLike<number>} content */
function chunk(name, content) {
  const bytes = joined([codes(name), content]);
  let crc = -1;
  for (let i = 0; i < bytes.length; i++) crc = CRC_TABLE[(crc ^ bytes[i]) & 255] ^ (crc >>> 8);
  return [word(content.length), bytes, word(~crc)];
}

/** A zlib stream with a stored block for each row. @param {Uint8Array[]} rows */
function stored(rows) {
  let [low, high] = [1, 0];
  const blocks = rows.flatMap((row, place) => {
    const { length } = row;
    for (let i = 0; i < length; i++) {
      low += row[i];
      high += low;
    }
    low %= 65521;
    high %= 65521;
    return [[+(place === rows.length - 1), length, length >> 8, ~length, ~length >> 8], row];
  });
  return joined([[120, 1], ...blocks, word((high << 16) | low)]);
}

/** The build's V8 has no `btoa`. @param {Uint8Array} bytes */
function base64(bytes) {
  const digits = codes(DIGITS);
  const out = new Uint8Array(4 * Math.ceil(bytes.length / 3));
  for (let i = 0, at = 0; i < bytes.length; i += 3) {
    const bits = (bytes[i] << 16) | (bytes[i + 1] << 8) | bytes[i + 2];
    for (let shift = 18; shift >= 0; shift -= 6) out[at++] = digits[(bits >> shift) & 63];
  }
  out.fill(61, Math.ceil((4 * bytes.length) / 3));
  let text = "";
  for (let at = 0; at < out.length; at += 8192)
    text += Reflect.apply(String.fromCharCode, null, out.subarray(at, at + 8192));
  return text;
}

/** @param {unknown} _ @param {List[]} lists */
export function image(_, [levels, [width], rows, columns, palette]) {
  const last = palette.length / 3 - 1;
  const places = Int32Array.from(columns);
  /** @type {Uint8Array[]} */
  const lines = [];
  for (let i = 0; i < rows.length; i++) {
    const repeats = rows[i] === rows[i - 1];
    // Each row starts with its filter, which is none.
    const line = repeats ? lines[i - 1] : new Uint8Array(1 + places.length);
    const start = (rows[i] * width) | 0;
    for (let j = 0; j < places.length && !repeats; j++) {
      const level = levels[start + places[j]];
      line[1 + j] = Number.isFinite(level) ? Math.min(Math.max(level, 0), last) : GAP;
    }
    lines.push(line);
  }
  const colours = new Uint8Array(3 * (GAP + 1));
  colours.set(palette);
  const png = joined([
    SIGNATURE,
    ...chunk("IHDR", [...word(columns.length), ...word(rows.length), 8, 3, 0, 0, 0]),
    ...chunk("PLTE", colours),
    ...chunk("tRNS", new Uint8Array(GAP + 1).fill(255, 0, GAP)),
    ...chunk("IDAT", stored(lines)),
    ...chunk("IEND", []),
  ]);
  return [`data:image/png;base64,${base64(png)}`];
}
