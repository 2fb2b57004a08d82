/** Finds each slide's panels of controls, and brings its figures to life when they are needed. */

import { mount } from "../../live/mount.js";
import { Panel } from "../../live/panel.js";
import { setStops, stopOf, watch } from "../../live/store.js";
import { current, frames } from "../core/deck.js";
import { all, on } from "../core/dom.js";
import { listen } from "../core/events.js";
import { Topic } from "../core/shared.js";
import { cancelGlide, glideTo } from "./glide.js";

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
const deckControls = new Map();

/** @type {Map<Control, string>} */
const keys = new Map();

/** @param {Control} control */
export const keyOf = (control) => keys.get(control) ?? "";

/** By placement. @type {Map<string, Panel>} */
const deckPanels = new Map();

/**
 * A value of null is the default, whatever a rebuild makes that. A value that it takes away is left out.
 * @type {Topic<{value: string | null, glides: boolean}>}
 */
const values = new Topic("controls", "reload", (news) => {
  const [jumping, gliding] = [new Map(), new Map()];
  for (const [key, { value, glides }] of Object.entries(news)) {
    const control = deckControls.get(key);
    const stop = value === null ? control?.defaultStop : control?.stopAt(value);
    if (!control || stop === undefined) continue;
    cancelGlide(control);
    (glides ? gliding : jumping).set(control, stop);
  }
  setStops(jumping, "window");
  glideTo(gliding);
});

/** @param {Iterable<[Control, number]>} stops @param {boolean} glides */
function publish(stops, glides) {
  const entries = [...stops].map(([control, stop]) => {
    const value = stop === control.defaultStop ? null : control.valueAt(stop);
    return [keyOf(control), { value, glides }];
  });
  values.publish(Object.fromEntries(entries));
}

/** Only the goal is sent, so a window that is reloaded on the way still ends there. @param {Map<Control, number>} stops */
export function glideInBothWindows(stops) {
  publish(stops, true);
  glideTo(stops);
}

/** @type {Topic<string>} */
const playing = new Topic("playing", "window", (news) => {
  for (const [placement, name] of Object.entries(news)) deckPanels.get(placement)?.setPlaying(name);
});

/** @param {import("../../live/store.js").Watcher} watcher */
export const watchDeck = (watcher) => watch([...deckControls.values()], watcher);

/** @type {WeakMap<HTMLElement, Promise<unknown>>} */
const awake = new WeakMap();

/** Resolves when the frame's figures follow their controls. @param {HTMLElement} frame */
export function wake(frame) {
  if (!awake.has(frame)) {
    const mounting = panelsOf(frame).map((panel) => mount(frame, panel));
    awake.set(frame, Promise.all(mounting));
  }
  return awake.get(frame);
}

/** @param {HTMLElement} frame @param {Panel} panel */
function register(frame, panel) {
  deckPanels.set(panel.placement, panel);
  panel.onPlaying = () => playing.publish({ [panel.placement]: panel.playing });
  for (const control of panel.controls) {
    keys.set(control, `${panel.placement}-${control.name}`);
    deckControls.set(keyOf(control), control);
  }
  watch(panel.controls, (moved, source) => {
    // A figure that has moved must be ready to print, even if it has never been on show.
    wake(frame);
    if (source === "glide" || source === "print") return;
    moved.forEach(cancelGlide);
    publish(
      moved.map((control) => [control, stopOf(control)]),
      false,
    );
  });
}

export function startFigures() {
  for (const frame of frames) for (const panel of panelsOf(frame)) register(frame, panel);
  values.restore();
  listen("near", wake);
  listen("move", ({ frame }) => {
    if (frame && frame !== current()) for (const panel of panelsOf(frame)) panel.setPlaying("");
  });
  on(window, "pagehide", () => {
    for (const panel of deckPanels.values()) panel.setPlaying("");
  });
}
