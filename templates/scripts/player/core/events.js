/** What the player's modules tell one another. */

/**
 * @typedef {object} Events
 * @property {{frame?: HTMLElement, step: number}} move The slide or step changed. This is where it was.
 * @property {undefined} view The view changed.
 * @property {HTMLElement} near A slide's frame is on screen, or soon will be.
 * @property {object} change Something happened that the other window must mirror.
 */

/** @type {Record<string, Function[]>} */
const listeners = {};

/** @template {keyof Events} Name @param {Name} name @param {(detail: Events[Name]) => void} listener */
export function listen(name, listener) {
  listeners[name] ??= [];
  listeners[name].push(listener);
}

/** @template {keyof Events} Name @param {Name} name @param {Events[Name]} [detail] */
export function emit(name, detail) {
  for (const listener of listeners[name] ?? []) listener(detail);
}
