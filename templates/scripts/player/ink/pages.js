/** The strokes on each slide and on its board, with their history. Points are in the slide's own pixels. */

import { frameOf, height, idOf, width } from "../core/deck.js";
import { byId, setClass } from "../core/dom.js";
import { emit } from "../core/events.js";
import { Topic } from "../core/shared.js";

/**
 * @typedef {{tool: string, colour: string, points: number[]}} Stroke `points` is x, y, x, y…
 * @typedef {{strokes: Stroke[], past: Stroke[][], future: Stroke[][]}} Ink With the strokes to undo and redo to.
 */

const MOST_UNDOS = 100;

/** By their keys. @type {Map<string, Page>} */
export const pages = new Map();

/** @param {string} key */
function pageAt(key) {
  const [slide, board] = JSON.parse(key);
  const frame = frameOf(byId(slide));
  return frame && pageOf(frame, board);
}

/** The history is shared too, so either window undoes the last action of both. @type {Topic<Ink>} */
const inks = new Topic("ink", "window", (values) => {
  for (const key of Object.keys(values)) pageAt(key)?.draw();
  emit("ink");
});

/** The stroke that the pen is still drawing. @type {Topic<Stroke | null>} */
const wetStrokes = new Topic("wet stroke", "moment", (values) => {
  for (const [key, stroke] of Object.entries(values)) pageAt(key)?.showWet(stroke);
});

/** @param {string} tag @param {Record<string, string | number>} attributes */
function svgElement(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  return element;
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

export class Page {
  /** @type {Element | null} */
  #wet = null;

  /** @param {string} key @param {HTMLElement} frame @param {boolean} board */
  constructor(key, frame, board) {
    this.key = key;
    this.frame = frame;
    this.board = board;
    // Outside the slide's <svg>, since WebKit paints positioned HTML over later SVG shapes.
    this.layer = svgElement("svg", {
      class: board ? "ink board" : "ink",
      viewBox: `0 0 ${width} ${height}`,
      "aria-hidden": "true",
    });
    frame.append(this.layer);
  }

  /** @returns {Ink} */
  get #ink() {
    return inks.get(this.key) ?? { strokes: [], past: [], future: [] };
  }

  set #ink(ink) {
    inks.publish({ [this.key]: ink });
    this.draw();
  }

  get strokes() {
    return this.#ink.strokes;
  }

  draw() {
    this.layer.replaceChildren(...this.strokes.map(pathOf));
    if (!this.board) setClass(this.frame, "inked", this.strokes.length > 0);
  }

  /** @param {Stroke | null} stroke */
  showWet(stroke) {
    this.#wet?.remove();
    this.#wet = stroke && this.layer.appendChild(pathOf(stroke));
    this.#wet?.classList.add("wet");
    wetStrokes.publish({ [this.key]: stroke });
  }

  /** One action, which `undo` takes back. @param {Stroke[]} strokes */
  edit(strokes) {
    this.#ink = { strokes, past: [...this.#ink.past, this.strokes].slice(-MOST_UNDOS), future: [] };
  }

  /** Stored ink, which has no history. @param {Stroke[]} strokes */
  reset(strokes) {
    this.#ink = { strokes, past: [], future: [] };
  }

  /** More of the last action. @param {Stroke[]} strokes */
  amend(strokes) {
    this.#ink = { ...this.#ink, strokes };
  }

  /** Ink from an earlier sitting goes a stroke at a time. */
  undo() {
    const { strokes, past, future } = this.#ink;
    if (!strokes.length && !past.length) return;
    const before = past.at(-1) ?? strokes.slice(0, -1);
    this.#ink = { strokes: before, past: past.slice(0, -1), future: [...future, strokes] };
  }

  redo() {
    const { strokes, past, future } = this.#ink;
    const after = future.at(-1);
    if (after) this.#ink = { strokes: after, past: [...past, strokes], future: future.slice(0, -1) };
  }
}

/** @param {HTMLElement} frame @param {boolean} board */
export function pageOf(frame, board) {
  const key = JSON.stringify([idOf(frame), board]);
  const page = pages.get(key) ?? new Page(key, frame, board);
  pages.set(key, page);
  return page;
}
