/** Runs a slider to its end. */

import { setStop, stopOf } from "./store.js";

const SECONDS_TO_PLAY = 8;
const MOST_SECONDS_A_STOP = 0.7;

/**
 * Starts again from the first stop if the slider is at its last. Gives a function that halts it.
 * @param {import("./controls.js").Control} slider @param {() => void} atEnd
 */
export function play(slider, atEnd) {
  const last = slider.size - 1;
  const first = stopOf(slider) === last ? 0 : stopOf(slider);
  const msPerStop = 1000 * Math.min(SECONDS_TO_PLAY / last, MOST_SECONDS_A_STOP);
  const began = performance.now();
  const advance = () => {
    animation = requestAnimationFrame(advance);
    setStop(slider, first + Math.floor((performance.now() - began) / msPerStop), "play");
    if (stopOf(slider) === last) atEnd();
  };
  let animation = requestAnimationFrame(advance);
  return () => cancelAnimationFrame(animation);
}
