/**
 * Every value is a flat list, and a list of one stands for any length. Numbers are always in a Float64Array,
 * since a loop that meets one kind of list is several times faster.
 */

/** @typedef {any} List */

/** @param {List} list */
export const isNumbers = (list) => list instanceof Float64Array;

/** @param {List} list @param {number} i */
export const at = (list, i) => list[list.length > 1 ? i : 0];

/** @param {List[]} lists @returns {number} */
export function commonLength(lists) {
  for (let i = 0; i < lists.length; i++) if (lists[i].length !== 1) return lists[i].length;
  return 1;
}

/**
 * `spare` is the join's last result. It is filled again, since allocating a list costs more than computing it.
 * @param {List} spare @param {number} length @returns {Float64Array}
 */
export const numbers = (spare, length) =>
  isNumbers(spare) && spare.length === length ? spare : new Float64Array(length);

/** @param {List} spare @param {number} length @param {(i: number) => any} item @returns {List} */
export function tabulate(spare, length, item) {
  const first = length && item(0);
  const out = typeof first === "number" ? numbers(spare, length) : [];
  for (let i = 0; i < length; i++) out[i] = i ? item(i) : first;
  return out;
}

/** @param {List[]} lists @param {List} [spare] @returns {List} */
export function concatenate(lists, spare) {
  /** @type {any[]} */
  const items = [];
  for (const list of lists) for (let i = 0; i < list.length; i++) items.push(list[i]);
  return tabulate(spare, items.length, (i) => items[i]);
}
