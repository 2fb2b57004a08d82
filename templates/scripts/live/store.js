/**
 * The one home of the figures' state: the stop that each control is at.
 * Inputs, steps, the address and the other window write to it. Charts, read-outs and the inputs watch it.
 */

/**
 * @typedef {import("./controls.js").Control} Control
 * @typedef {"hand" | "play" | "step" | "glide" | "address" | "window" | "print"} Source What moved the controls.
 * @typedef {(moved: Control[], source: Source) => void} Watcher
 */

/** @type {WeakMap<Control, number>} */
const stops = new WeakMap();
/** @type {WeakMap<Control, Watcher[]>} */
const watchers = new WeakMap();

/** @param {Control} control */
export const stopOf = (control) => stops.get(control) ?? control.defaultStop;

/**
 * Moves the controls together, and then calls each of their watchers once.
 * @param {Iterable<readonly [Control, number]>} changes A stop past either end means that end.
 * @param {Source} source
 */
export function setStops(changes, source) {
  /** @type {Map<Watcher, Control[]>} */
  const news = new Map();
  for (const [control, wanted] of changes) {
    const stop = Math.max(0, Math.min(control.size - 1, Math.round(wanted)));
    if (stop === stopOf(control)) continue;
    stops.set(control, stop);
    for (const watcher of watchers.get(control) ?? []) {
      news.set(watcher, [...(news.get(watcher) ?? []), control]);
    }
  }
  for (const [watcher, moved] of news) watcher(moved, source);
}

/** @param {Control} control @param {number} stop @param {Source} source */
export const setStop = (control, stop, source) => setStops([[control, stop]], source);

/** @param {Control[]} controls @param {Watcher} watcher */
export function watch(controls, watcher) {
  for (const control of controls) watchers.set(control, [...(watchers.get(control) ?? []), watcher]);
}
