/** Finds each slide's panels of controls, and brings its figures to life when they are needed. */

import { mount } from "../../live/mount.js";
import { Panel } from "../../live/panel.js";
import { setStops, watch } from "../../live/store.js";
import { current, frames } from "../core/deck.js";
import { all } from "../core/dom.js";
import { listen } from "../core/events.js";

/** @typedef {import("../../live/controls.js").Control} Control */

/** @type {WeakMap<HTMLElement, Panel[]>} */
const panels = new WeakMap();

/** A copy of a frame gets panels of its own. @param {HTMLElement} frame */
export function panelsOf(frame) {
  let found = panels.get(frame);
  if (!found) {
    found = all("form[data-controls]", frame).map((form) => new Panel(/** @type {HTMLFormElement} */ (form)));
    panels.set(frame, found);
  }
  return found;
}

/** @param {HTMLElement} frame */
export const controlsOf = (frame) => panelsOf(frame).flatMap((panel) => panel.controls);

/** Every control of the deck, by a key that outlasts a reload and is the same in both windows. @type {Map<string, Control>} */
export const deckControls = new Map();

/** @type {Map<Control, string>} */
const keys = new Map();

/** @param {Control} control */
export const keyOf = (control) => keys.get(control) ?? "";

/**
 * Leaves out any control or value that a rebuild has taken away.
 * @param {Record<string, string>} values By key. @param {import("../../live/store.js").Source} source
 */
export function setValues(values, source) {
  const changes = new Map();
  for (const [key, value] of Object.entries(values)) {
    const control = deckControls.get(key);
    const stop = control?.stopAt(value);
    if (stop !== undefined) changes.set(control, stop);
  }
  setStops(changes, source);
}

/** @param {import("../../live/store.js").Watcher} watcher */
export const watchDeck = (watcher) => watch([...deckControls.values()], watcher);

/** @type {WeakMap<HTMLElement, Promise<unknown>>} */
const awake = new WeakMap();

/** Resolves when the frame's figures follow their controls. @param {HTMLElement} frame */
export function wake(frame) {
  if (!awake.has(frame)) {
    const charts = /** @type {NodeListOf<SVGSVGElement>} */ (frame.querySelectorAll("svg[data-tables]"));
    const mounting = [...charts].map((svg) => {
      const panel = panelsOf(frame).find(({ placement }) => placement === svg.dataset.placement);
      return panel && mount(svg, panel);
    });
    awake.set(frame, Promise.all(mounting));
  }
  return awake.get(frame);
}

export function startFigures() {
  for (const frame of frames) {
    for (const { placement, controls } of panelsOf(frame)) {
      for (const control of controls) {
        keys.set(control, `${placement}-${control.name}`);
        deckControls.set(keyOf(control), control);
      }
      // A figure that has moved must be ready to print, even if it has never been on show.
      watch(controls, () => wake(frame));
    }
  }
  listen("near", wake);
  listen("move", ({ frame }) => {
    if (frame && frame !== current()) for (const panel of panelsOf(frame)) panel.stopPlaying();
  });
}
