/** The play buttons, each of which runs a slider to its end. */

import { setStop, stopOf } from "./store.js";

/** @typedef {import("./controls.js").Control} Control */

const SECONDS_TO_PLAY = 8;
const MOST_SECONDS_A_STOP = 0.7;

/** @param {Element} button */
export const isPlaying = (button) => button.getAttribute("aria-pressed") === "true";

/** @param {Element} button @param {boolean} playing */
export function setPlaying(button, playing) {
  button.setAttribute("aria-pressed", `${playing}`);
}

/** Starts again from the first stop if the slider is at its last. @param {Control} slider @param {Element} button */
export function play(slider, button) {
  const last = slider.size - 1;
  const first = stopOf(slider) === last ? 0 : stopOf(slider);
  const msPerStop = 1000 * Math.min(SECONDS_TO_PLAY / last, MOST_SECONDS_A_STOP);
  const began = performance.now();
  const advance = () => {
    if (!isPlaying(button)) return;
    setStop(slider, first + Math.floor((performance.now() - began) / msPerStop), "play");
    if (stopOf(slider) < last) requestAnimationFrame(advance);
    else setPlaying(button, false);
  };
  setPlaying(button, true);
  advance();
}
