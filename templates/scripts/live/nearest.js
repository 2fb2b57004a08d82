/** Finds the stops of one or two sliders that bring a mark nearest to a point. It needs no DOM. */

/**
 * @typedef {number[]} Stops
 * @typedef {number[]} Point In the chart's pixels. A rule has only one coordinate.
 */

/** A solution elsewhere is taken only if it is nearer by this many pixels, and this many times nearer. */
const LEAP_PX = 24;
const LEAP_RATIO = 3;
const SURVEYED_STATES = 400;
const SURVEYED_STARTS = 4;
/** Where two sliders nearly cancel, rounding one of them hides a better stop of the other this far off. */
const LOOK_AHEAD = 4;

/** @param {Point | undefined} a @param {Point | undefined} b */
export const distance = (a, b) => (a && b ? Math.hypot(...a.map((value, i) => value - b[i])) : Infinity);

/** The first of those with the least cost. @template T @param {T[]} items @param {(item: T) => number} cost */
export const least = (items, cost) => items.reduce((best, item) => (cost(item) < cost(best) ? item : best));

/** @param {Stops} stops @param {number} slider @param {number} stop */
const withStop = (stops, slider, stop) => stops.map((own, i) => (i === slider ? stop : own));

/**
 * Goes downhill along one slider, in strides that double while they gain and halve when they do not.
 * @param {(stop: number) => number} cost @param {number} from @param {number} size @param {number} lookAhead
 */
function downhill(cost, from, size, lookAhead) {
  let best = from;
  const stopAt = (/** @type {number} */ stride) => Math.max(0, Math.min(size - 1, best + stride));
  const isLevel = (/** @type {number} */ stride) => cost(stopAt(stride)) === cost(best);
  /** Some marks move only every few stops, so a stride goes on to where this one does. @param {number} stride */
  function past(stride) {
    let [level, beyond] = [stride, stride];
    while (isLevel(beyond) && Math.abs(beyond) < size) [level, beyond] = [beyond, 2 * beyond];
    while (Math.abs(beyond - level) > 1 && !isLevel(beyond)) {
      const middle = Math.trunc((level + beyond) / 2);
      if (isLevel(middle)) level = middle;
      else beyond = middle;
    }
    return stopAt(beyond);
  }
  for (let stride = 1; stride; ) {
    const strides = stride > 1 ? [stride] : Array.from({ length: lookAhead }, (_, i) => i + 1);
    const next = least([best, ...strides.flatMap((length) => [past(length), past(-length)])], cost);
    stride = next === best ? stride >> 1 : 2 * stride;
    best = next;
  }
  return best;
}

/** @template {{toString(): string}} Key @template Value @param {(key: Key) => Value} compute @returns {(key: Key) => Value} */
function remembering(compute) {
  const known = new Map();
  return (key) => {
    const text = `${key}`;
    if (!known.has(text)) known.set(text, compute(key));
    return known.get(text);
  };
}

/** About `SURVEYED_STATES` states, evenly spread. @param {number[]} sizes */
function survey(sizes) {
  const most = Math.round(SURVEYED_STATES ** (1 / sizes.length));
  /** @type {Stops[]} */
  let states = [[]];
  for (const size of sizes) {
    const count = Math.min(size, most);
    const stops = Array.from({ length: count }, (_, i) => Math.round((i * (size - 1)) / (count - 1)));
    states = states.flatMap((state) => stops.map((stop) => [...state, stop]));
  }
  return states;
}

/**
 * Gives the search for one drag. It follows the solution that it is on for as long as that is a fair one.
 * @param {number[]} sizes @param {(stops: Stops) => Point | undefined} place Undefined where there is no mark.
 * @returns {(from: Stops, target: Point) => Stops}
 */
export function searcher(sizes, place) {
  const pointAt = remembering(place);
  /** @param {Stops} stops @param {number} slider @param {number} stop */
  const travel = (stops, slider, stop) => distance(pointAt(stops), pointAt(withStop(stops, slider, stop)));
  /** How far one stop moves the mark. @param {Stops} stops @param {number} slider */
  const pitch = (stops, slider) => travel(stops, slider, stops[slider] + (stops[slider] ? -1 : 1));

  /** The same state with an angle that is at one end of its turn put at the other. @param {Stops} stops */
  const aroundTheEnds = (stops) =>
    sizes.flatMap((size, slider) => {
      const other = size - 1 - stops[slider];
      const meets = stops[slider] * other === 0 && travel(stops, slider, other) <= 2 * pitch(stops, slider);
      return meets ? [withStop(stops, slider, other)] : [];
    });

  return (from, target) => {
    const cost = (/** @type {Stops} */ stops) => distance(pointAt(stops), target);
    /** @param {Stops} stops @param {number} slider */
    const along = (stops, slider) =>
      withStop(
        stops,
        slider,
        downhill((stop) => cost(withStop(stops, slider, stop)), stops[slider], sizes[slider], 1),
      );

    /** Each stop of the coarser slider is judged with the finer one at its best. @param {Stops} start @returns {Stops} */
    function descend(start) {
      if (sizes.length === 1) return along(start, 0);
      const coarse = pitch(start, 0) < pitch(start, 1) ? 1 : 0;
      let best = start;
      const settled = remembering((/** @type {number} */ stop) => {
        const stops = along(withStop(best, coarse, stop), 1 - coarse);
        best = least([best, stops], cost);
        return cost(stops);
      });
      downhill(settled, start[coarse], sizes[coarse], LOOK_AHEAD);
      // Which one is the coarser may have changed on the way.
      return best === start ? best : descend(best);
    }

    const followed = descend(from);
    const near = least([followed, ...aroundTheEnds(followed).map(descend)], cost);
    if (cost(near) <= LEAP_PX) return near;
    const starts = survey(sizes).sort((a, b) => cost(a) - cost(b) || 0);
    const far = least(starts.slice(0, SURVEYED_STARTS).map(descend), cost);
    return cost(far) < Math.min(cost(near) - LEAP_PX, cost(near) / LEAP_RATIO) ? far : near;
  };
}
