/** The address, `#/SLIDE/STEP?FIGURE.CONTROL=VALUE&…`, which names the picture on screen, and the way back from a jump. */

import { setStops } from "../live/store.js";
import { current, go, idOf, indexOf, main, place, view } from "./core/deck.js";
import { byId, hit, on } from "./core/dom.js";
import { listen } from "./core/events.js";
import { entriesFor, Topic } from "./core/shared.js";
import { panelsOf, watchDeck } from "./slide/figures.js";
import { finishGliding, targetOf } from "./slide/glide.js";
import { scriptAt } from "./slide/scripted.js";
import { stepOf } from "./slide/steps.js";

/** @typedef {import("../live/controls.js").Control} Control */

// Safari throws after 100 changes of address in 10 s.
const WRITES_AT_ONCE = 45;
const MS_PER_WRITE = 200;
const SETTLE_MS = 100;

export function parseAddress(address = location.href) {
  const [, name = "", step = "", query = ""] = /#\/?([^/?]*)(?:\/([^?]*))?\??(.*)/.exec(address) ?? [];
  // Unlike decodeURIComponent, this takes broken escapes calmly.
  const id = new URLSearchParams(`id=${name.replace(/[+&]/g, encodeURIComponent)}`).get("id") ?? "";
  return { target: byId(id), step: /^\d+$/.test(step) ? +step : 0, query };
}

/**
 * The current slide's controls, with their names in the address and the stops that go without saying.
 * A figure's second placement on a slide is NAME-2.
 */
function namedControls() {
  const script = scriptAt(current(), place.step);
  const seen = new Map();
  return panelsOf(current()).flatMap(({ figure, controls }) => {
    const count = seen.set(figure, (seen.get(figure) ?? 0) + 1).get(figure);
    return controls.map((control) => ({
      control,
      name: `${count > 1 ? `${figure}-${count}` : figure}.${control.name}`,
      usual: script.get(control)?.stop ?? control.defaultStop,
    }));
  });
}

function presentHash() {
  const values = new URLSearchParams();
  for (const { control, name, usual } of namedControls()) {
    if (targetOf(control) !== usual) values.set(name, control.valueAt(targetOf(control)));
  }
  const step = place.step ? `/${place.step}` : "";
  const query = `${values}`;
  return `#/${encodeURIComponent(idOf(current()))}${step}${query && `?${query}`}`;
}

/** @param {"replaceState" | "pushState"} method @param {string | URL} address */
export function writeHistory(method = "replaceState", address = presentHash()) {
  try {
    history[method]({ shared: entriesFor("reload") }, "", new URL(address, location.href));
  } catch {
    // An embedded page may have no address of its own to change.
  }
}

let timer = 0;
let allowedFrom = -Infinity;

function record() {
  clearTimeout(timer);
  timer = 0;
  if (view() === "print") return;
  const now = performance.now();
  if (now < allowedFrom) return recordSoon();
  allowedFrom = Math.max(allowedFrom, now - WRITES_AT_ONCE * MS_PER_WRITE) + MS_PER_WRITE;
  writeHistory();
}

function recordSoon() {
  timer ||= setTimeout(record, SETTLE_MS);
}

/** @param {string} address @param {boolean} exactly Whether controls that it does not name go to their usual stops. */
function follow(address, exactly) {
  const { target, step, query } = parseAddress(address);
  const index = indexOf(target);
  // A bare link to another slide leaves its sliders as the lecturer left them.
  const resets = exactly || query || index === place.index;
  const fragment = /** @type {HTMLElement | null | undefined} */ (target?.closest(".fragment[data-step]"));
  go(index, index < 0 ? 0 : step || (fragment ? stepOf(fragment) : 0));
  finishGliding();
  const values = new URLSearchParams(index < 0 ? "" : query);
  /** @type {Map<Control, number>} */
  const stops = new Map();
  for (const { control, name, usual } of namedControls()) {
    const value = values.get(name);
    const stop = value === null ? undefined : control.stopAt(value);
    if (stop !== undefined || resets) stops.set(control, stop ?? usual);
  }
  setStops(stops, "address");
  record();
}

/** Keeps what is on show as an entry of the browser's history. */
function leaveEntry() {
  writeHistory();
  writeHistory("pushState");
}

/** The addresses that jumps have left, oldest first. @type {Topic<string[]>} */
const trail = new Topic("trail", "reload", ({ left }) => {
  if (current() && left.at(-1) === presentHash()) leaveEntry();
});
const origins = () => trail.get("left") ?? [];

/** A move that the browser's Back undoes, and `goBack` too. @param {() => void} move */
function jump(move) {
  leaveEntry();
  trail.publish({ left: [...origins(), presentHash()] });
  move();
}

/** @param {number} index */
export function jumpTo(index) {
  if (index !== place.index || place.step) jump(() => go(index));
}

export function goBack() {
  const origin = origins().at(-1);
  if (!origin) return;
  leaveEntry();
  trail.publish({ left: origins().slice(0, -1) });
  follow(origin, true);
}

/** @param {HashChangeEvent} event */
function followBrowser({ newURL }) {
  // Only an entry that we have written has a state, so this is Back or Forward.
  const isReturn = !!history.state;
  if (isReturn && new URL(newURL).hash === origins().at(-1)) trail.publish({ left: origins().slice(0, -1) });
  follow(newURL, isReturn);
}

/** In an <iframe srcdoc>, the browser would load the page around it. @param {MouseEvent} event */
function followLink(event) {
  const address = hit(event, 'a[href^="#"]')?.getAttribute("href");
  if (!address || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (indexOf(parseAddress(address).target) >= 0) jump(() => follow(address, false));
}

export function startAddress() {
  trail.restore();
  follow(location.href, true);
  watchDeck(recordSoon);
  listen("move", record);
  listen("cover", record);
  on(main, "change", record);
  on(window, "hashchange", followBrowser);
  on(window, "click", followLink);
}
