/** Text that cannot be seen against what is behind it. */

import { all, one } from "../player/core/dom.js";
import { painted } from "../player/slide/colours.js";
import { meet } from "./glyphs.js";
import { marksIn, PLACED } from "./overflow.js";

// WCAG's ratio. Far below what it asks for: pale text is a choice, and this is for text that is lost.
const LEAST_CONTRAST = 1.5;

/** @param {string[]} colours */
function luminance(colours) {
  const [red, green, blue] = [...painted(colours)].map((channel) => (channel / 255) ** 2.2);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

/** From the paper up; none if a picture or a gradient shows through. @param {Element} text @param {HTMLElement} canvas */
function coloursBehind(text, canvas) {
  const layers = [];
  for (let box = text; box !== canvas; box = box.parentElement ?? canvas) layers.push(box);
  const colours = [];
  for (const layer of [...layers, ...all(":scope > .slide-background", canvas), canvas]) {
    const { backgroundColor, backgroundImage } = getComputedStyle(layer);
    // Our title slide's gradient is all but the paper's colour.
    const isPicture = backgroundImage !== "none" && !layer.matches(".title-slide.no-background");
    if (isPicture || layer.matches(".slide-background:has(*)")) return;
    colours.unshift(backgroundColor);
    if (painted([backgroundColor])[3] === 255) return colours;
  }
  return [getComputedStyle(canvas).getPropertyValue("--paper"), ...colours];
}

/** @param {HTMLElement} frame @returns {Element[]} */
export function unseenText(frame) {
  const canvas = one(".slide-canvas", frame);
  const marks = [...marksIn(one(".slide-body", frame))];
  const lost = marks.filter(([text, box]) => {
    if (!(text instanceof HTMLElement && text.textContent?.trim() && box.width)) return false;
    const { color, textShadow, webkitTextStrokeWidth } = getComputedStyle(text);
    // Transparent text is meant to hold a place, and an outline shows on any background.
    if (!painted([color])[3] || textShadow !== "none" || webkitTextStrokeWidth !== "0px") return false;
    const behind = coloursBehind(text, canvas);
    if (!behind) return false;
    const [a, b] = [behind, [...behind, color]].map((colours) => luminance(colours) + 0.05);
    if (Math.max(a / b, b / a) >= LEAST_CONTRAST) return false;
    const mayCover = text.closest(`${PLACED}, .r-stack`) || one(".absolute", frame);
    return !(mayCover && marks.some(([other, its]) => other.matches("img, svg, video") && meet(box, its)));
  });
  return lost.map(([text]) => text);
}
