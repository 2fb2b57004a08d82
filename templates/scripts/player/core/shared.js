/**
 * What the audience's and the presenter's windows have in common: values under keys, each with the time at
 * which it was set. Both keep the later of two values, so they agree however messages and reloads interleave.
 */

import { emit } from "./events.js";

/**
 * @typedef {{topic: string, key: string, value: any, time: number}} Entry
 * @typedef {"moment" | "window" | "reload"} Lifetime
 *   A moment's value is only passed on. The others are told to a window that joins, and the last outlives a reload.
 */

/** @type {Map<string, Topic<any>>} */
const topics = new Map();
let latestTime = 0;
let isQuiet = false;

/** @template Value */
export class Topic {
  /** @type {Map<string, Entry>} */
  entries = new Map();
  #applying = false;
  #apply;

  /**
   * @param {string} name @param {Lifetime} lifetime
   * @param {(values: Record<string, Value>) => void} apply Shows values from the other window, or from before a reload.
   */
  constructor(name, lifetime, apply) {
    this.name = name;
    this.lifetime = lifetime;
    this.#apply = apply;
    topics.set(name, this);
  }

  /** @param {string} key @returns {Value | undefined} */
  get(key) {
    return this.entries.get(key)?.value;
  }

  /** Notes what has changed in this window. @param {Record<string, Value>} values */
  publish(values) {
    if (this.#applying) return;
    latestTime = Math.max(Date.now(), latestTime + 1);
    const time = isQuiet ? 0 : latestTime;
    const entries = Object.entries(values).map(([key, value]) => ({ topic: this.name, key, value, time }));
    for (const entry of entries) this.entries.set(entry.key, entry);
    if (!isQuiet && entries.length) emit("publish", entries);
  }

  /** Takes those of its own entries that are news. @param {Entry[]} entries @param {boolean} yieldsTies */
  receive(entries, yieldsTies) {
    const news = entries.filter(({ topic, key, time }) => {
      const known = this.entries.get(key)?.time ?? -1;
      return topic === this.name && (time > known || (time === known && yieldsTies));
    });
    if (!news.length) return;
    for (const entry of news) {
      this.entries.set(entry.key, entry);
      latestTime = Math.max(latestTime, entry.time);
    }
    this.#applying = true;
    try {
      this.#apply(Object.fromEntries(news.map(({ key, value }) => [key, value])));
    } finally {
      this.#applying = false;
    }
  }

  /** Takes up the values from before a reload. */
  restore() {
    this.receive(history.state?.shared ?? [], true);
  }
}

/** @param {Entry[]} entries @param {boolean} yieldsTies True in just one of the two windows. */
export function receive(entries, yieldsTies) {
  for (const topic of topics.values()) topic.receive(entries, yieldsTies);
}

/** @param {Lifetime[]} lifetimes */
export const entriesFor = (...lifetimes) =>
  [...topics.values()].flatMap((topic) =>
    lifetimes.includes(topic.lifetime) ? [...topic.entries.values()] : [],
  );

/** What `work` publishes is no news, such as the address that a page opens at. @param {() => void} work */
export function quietly(work) {
  isQuiet = true;
  try {
    work();
  } finally {
    isQuiet = false;
  }
}
