/** The address, `#/SLIDE/STEP?FIGURE.CONTROL=VALUE&…`, which names the picture on screen. */

import { setStops, stopOf } from "../live/store.js";
import { current, go, idOf, indexOf, main, place, view } from "./core/deck.js";
import { byId, on } from "./core/dom.js";
import { listen } from "./core/events.js";
import { keyOf, panelsOf, setValues, watchDeck } from "./slide/figures.js";
import { finishGliding, gliding, scriptAt } from "./slide/scripted.js";
import { stepOf } from "./slide/steps.js";

/** @typedef {import("../live/controls.js").Control} Control */

// Safari throws after 100 changes of address in 10 s.
const WRITES_AT_ONCE = 45;
const MS_PER_WRITE = 200;
const SETTLE_MS = 100;

/** Where each control has been moved to, by its key. The history keeps it over a reload. @type {Record<string, string>} */
const moved = {};

export function parseAddress(address = location.href) {
  const [, name = "", step = "", query = ""] = /#\/?([^/?]*)(?:\/([^?]*))?\??(.*)/.exec(address) ?? [];
  // Unlike decodeURIComponent, this takes broken escapes calmly.
  const id = new URLSearchParams(`id=${name.replace(/[+&]/g, encodeURIComponent)}`).get("id") ?? "";
  return { target: byId(id), step: /^\d+$/.test(step) ? +step : 0, query };
}

/** A figure's second placement on a slide is NAME-2. @param {HTMLElement} frame @returns {[string, Control][]} */
function namedControls(frame) {
  const seen = new Map();
  return panelsOf(frame).flatMap(({ figure, controls }) => {
    const count = seen.set(figure, (seen.get(figure) ?? 0) + 1).get(figure);
    const prefix = count > 1 ? `${figure}-${count}` : figure;
    return controls.map(
      (control) => /** @type {[string, Control]} */ ([`${prefix}.${control.name}`, control]),
    );
  });
}

/** What a control holds when the address does not name it. */
function unnamedStops() {
  const script = scriptAt(current(), place.step);
  return (/** @type {Control} */ control) => script.get(control)?.stop ?? control.defaultStop;
}

function writeAddress() {
  const unnamed = unnamedStops();
  const query = new URLSearchParams();
  for (const [name, control] of namedControls(current())) {
    const stop = gliding.get(control) ?? stopOf(control);
    if (stop !== unnamed(control)) query.set(name, control.valueAt(stop));
  }
  const step = place.step ? `/${place.step}` : "";
  const hash = `#/${encodeURIComponent(idOf(current()))}${step}${query.size ? `?${query}` : ""}`;
  history.replaceState(moved, "", hash);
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
  writeAddress();
}

function recordSoon() {
  timer ||= setTimeout(record, SETTLE_MS);
}

/** @param {string} [address] */
function followAddress(address) {
  const { target, step, query } = parseAddress(address);
  const index = indexOf(target);
  // A bare link to another slide leaves its sliders as the lecturer left them.
  const exactly = !address || query || index === place.index;
  const fragment = /** @type {HTMLElement | null | undefined} */ (target?.closest(".fragment[data-step]"));
  go(index, index < 0 ? 0 : step || (fragment ? stepOf(fragment) : 0));
  finishGliding();
  const unnamed = unnamedStops();
  const values = new URLSearchParams(index < 0 ? "" : query);
  const changes = new Map();
  for (const [name, control] of namedControls(current())) {
    const value = values.get(name);
    const stop = value === null ? undefined : control.stopAt(value);
    if (stop !== undefined || exactly) changes.set(control, stop ?? unnamed(control));
  }
  setStops(changes, "address");
  record();
}

export function startAddress() {
  watchDeck((controls) => {
    for (const control of controls) {
      if (stopOf(control) === control.defaultStop) delete moved[keyOf(control)];
      else moved[keyOf(control)] = control.valueAt(stopOf(control));
    }
    recordSoon();
  });
  setValues(history.state ?? {}, "address");
  followAddress();
  listen("move", record);
  on(main, "change", record);
  on(window, "hashchange", ({ newURL }) => followAddress(newURL));
}
