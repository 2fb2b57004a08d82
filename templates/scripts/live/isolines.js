/** Marching squares, by the same walk as ldk/plot/isolines.py. */

/** @typedef {import("./storage.js").List} List */

/**
 * The points of the lines where `field` is at each level, with NaN between them.
 * @param {number} closed @param {List[]} lists @returns {number[][]}
 */
export function isolines(closed, [field, x, y, levels]) {
  const width = x.length + 2;
  const z = new Float64Array(width * (y.length + 2)).fill(NaN);
  for (let row = 0; row < y.length; row++)
    z.set(field.subarray(row * x.length, (row + 1) * x.length), (row + 1) * width + 1);
  const moves = [1, width, -1, -width];
  /** @type {number[][]} */
  const [xs, ys] = [[], []];

  /** @param {number} inner @param {number} outer @param {number} level */
  function add(inner, outer, level) {
    const atEdge = Number.isNaN(z[outer]);
    const share = atEdge && closed ? 0 : (level - z[inner]) / (z[outer] - z[inner]);
    const end = atEdge ? inner : outer;
    const [left, top] = [x[(inner % width) - 1], y[Math.floor(inner / width) - 1]];
    xs.push(left + share * (x[(end % width) - 1] - left));
    ys.push(top + share * (y[Math.floor(end / width) - 1] - top));
  }

  /** Goes once around an area. @param {number} at @param {number} side @param {number} level @param {Uint8Array} seen */
  function walk(at, side, level, seen) {
    while (!(seen[at] & (1 << side))) {
      seen[at] |= 1 << side;
      const out = at + moves[side];
      const beside = at + moves[(side + 1) % 4];
      const diagonal = beside + moves[side];
      add(at, out, level);
      const middle = (z[at] + z[diagonal] + (z[beside] + z[out])) / 4;
      if (z[diagonal] >= level && (z[beside] >= level || middle >= level)) {
        at = diagonal;
        side = (side + 3) % 4;
      } else if (z[beside] >= level) at = beside;
      else side = (side + 1) % 4;
    }
    add(at, at + moves[side], level);
    xs.push(NaN);
    ys.push(NaN);
  }

  for (const level of levels) {
    const seen = new Uint8Array(z.length);
    for (let at = width; at < z.length - width; at++) {
      if (!(z[at] >= level)) continue;
      for (let side = 0; side < 4; side++)
        if (!(z[at + moves[side]] >= level || seen[at] & (1 << side))) walk(at, side, level, seen);
    }
  }
  return [xs, ys];
}
