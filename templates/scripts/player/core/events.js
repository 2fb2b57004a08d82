/** What the player's modules tell one another. */

/**
 * @typedef {object} Events
 * @property {{frame?: HTMLElement, step: number, mirrored: boolean}} move The slide or step changed from this one.
 * @property {undefined} view The view changed.
 * @property {HTMLElement} near A slide's frame is on screen, or soon will be.
 * @property {string} cover The blackout or the board came or went.
 * @property {undefined} ink The other window changed the ink.
 * @property {undefined} script The other window changed what a step will set.
 * @property {any[]} publish Entries of shared.js that the other window must hear of.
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
