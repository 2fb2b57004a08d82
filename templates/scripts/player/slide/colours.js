/** Colours as the browser paints them, and reveal.js's classes for a slide's background. */

import { setClass } from "../core/dom.js";

/** @type {CanvasRenderingContext2D | undefined} */
let pixel;

/** Red, green, blue and alpha, from 0 to 255, of colours painted over each other. @param {string[]} colours */
export function painted(colours) {
  pixel ??= /** @type {CanvasRenderingContext2D} */ (
    document.createElement("canvas").getContext("2d", { willReadFrequently: true })
  );
  pixel.clearRect(0, 0, 1, 1);
  for (const colour of colours) {
    // A slide outside the document has no computed colour, and the canvas would keep its last one.
    pixel.fillStyle = colour || "transparent";
    pixel.fillRect(0, 0, 1, 1);
  }
  return pixel.getImageData(0, 0, 1, 1).data;
}

/** A style sheet may colour a slide too, which the build cannot know. @param {HTMLElement} canvas @param {HTMLElement} section */
export function markBackground(canvas, section) {
  const colour = getComputedStyle(section).backgroundColor;
  const [red, green, blue, alpha] = colour === "rgba(0, 0, 0, 0)" ? [0, 0, 0, 0] : painted([colour]);
  const isDark = 0.299 * red + 0.587 * green + 0.114 * blue < 128;
  for (const [name, holds] of Object.entries({ dark: isDark, light: !isDark })) {
    const mark = `has-${name}-background`;
    if (alpha > 127) setClass(canvas, mark, holds);
    setClass(section, mark, canvas.classList.contains(mark));
  }
}
