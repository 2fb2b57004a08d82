/** The strokes on each slide and on its board, and their drawing. Points are in the slide's own pixels. */

import { frameOf, height, idOf, width } from "../core/deck.js";
import { byId, one } from "../core/dom.js";
import { emit } from "../core/events.js";

/** @typedef {{tool: string, colour: string, points: number[]}} Stroke `points` is x, y, x, y… */
/** @typedef {{frame: HTMLElement, board: boolean, layer: SVGElement, strokes: Stroke[]}} Page */

/** @type {Map<Element, Page>} */
export const pages = new Map();

/** @param {string} tag @param {Record<string, string | number>} attributes */
function svgElement(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  return element;
}

/** @param {HTMLElement} frame @param {boolean} board */
export function pageOf(frame, board) {
  const known = pages.get(one(`:scope > .ink${board ? ".board" : ":not(.board)"}`, frame));
  if (known) return known;
  // Outside the slide's <svg>, since WebKit paints positioned HTML over later SVG shapes.
  const layer = svgElement("svg", {
    class: board ? "ink board" : "ink",
    viewBox: `0 0 ${width} ${height}`,
    "aria-hidden": "true",
  });
  frame.append(layer);
  /** @type {Page} */
  const page = { frame, board, layer, strokes: [] };
  pages.set(layer, page);
  return page;
}

/** @param {Stroke} stroke */
function pathOf({ tool, colour, points }) {
  const wide = tool === "highlighter";
  return svgElement("path", {
    // The first point is repeated so that a tap leaves a dot.
    d: `M${points.slice(0, 2)}L${points}`,
    stroke: colour,
    "stroke-width": wide ? 26 : 4,
    "stroke-opacity": wide ? 0.35 : 1,
  });
}

/** Replaces the page's strokes from position `from` on. @param {Page} page @param {number} from @param {Stroke[]} strokes */
export function setStrokes(page, from, strokes) {
  page.strokes = [...page.strokes.slice(0, from), ...strokes];
  while (page.layer.childElementCount > from) page.layer.lastChild?.remove();
  for (const stroke of strokes) page.layer.append(pathOf(stroke));
  emit("change", { strokes: [idOf(page.frame), page.board, from, strokes] });
}

/** @param {[slide: string, board: boolean, from: number, strokes: Stroke[]]} change */
export function mirrorStrokes([slide, board, from, strokes]) {
  const frame = frameOf(byId(slide));
  if (frame) setStrokes(pageOf(frame, board), from, strokes);
}
