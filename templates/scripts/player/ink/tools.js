/** The pen, the highlighter and the eraser. */

import { current, height, main, view, width } from "../core/deck.js";
import { all, clamp, flag, hit, html, on, pressButton, setFlag, ui } from "../core/dom.js";
import { listen } from "../core/events.js";
import { setScreen } from "../views/screen.js";
import { pageOf, setStrokes } from "./pages.js";
import { storeInk } from "./store.js";

/** @typedef {import("./pages.js").Stroke} Stroke */
/** @typedef {import("./pages.js").Page} Page */

const HIGHLIGHT = "#ffd400";
const ERASER_RADIUS_PX = 16;

let colour = "";
/** Each page's strokes before each change to it. @type {[Page, Stroke[]][]} */
const past = [];
/** The pointer that is down, and what its moves do. @type {{id: number, move: (point: number[]) => void} | undefined} */
let gesture;

const pageOnShow = () => pageOf(current(), flag("board"));

/** @param {string} name "" puts the tool down. */
export function setTool(name) {
  if (name) html.dataset.tool = name;
  else setFlag("tool", false);
  for (const tool of ["pen", "highlighter", "eraser"]) pressButton(tool, tool === name);
}

/** @param {string} name */
export const toggleTool = (name) => setTool(html.dataset.tool === name ? "" : name);

export function toggleBoard() {
  setScreen({ board: !flag("board") });
  setTool(flag("board") ? "pen" : "");
}

/** @param {PointerEvent} event */
function pointOf({ clientX, clientY }) {
  const box = current().getBoundingClientRect();
  const point = [((clientX - box.left) * width) / box.width, ((clientY - box.top) * height) / box.height];
  return point.map((value) => Math.round(value * 10) / 10);
}

/** Whether any segment of the stroke passes under the eraser. @param {Stroke} stroke @param {number} x @param {number} y */
function touches({ points }, x, y) {
  for (let i = 0; i < points.length; i += 2) {
    const [x1, y1, x2 = x1, y2 = y1] = points.slice(i, i + 4);
    const [dx, dy] = [x2 - x1, y2 - y1];
    const along = clamp(((x - x1) * dx + (y - y1) * dy) / (dx * dx + dy * dy || 1), 0, 1);
    if (Math.hypot(x1 + along * dx - x, y1 + along * dy - y) < ERASER_RADIUS_PX) return true;
  }
  return false;
}

/** @param {Page} page @param {number[]} start */
function erasing(page, start) {
  let [x, y] = start;
  return (/** @type {number[]} */ [toX, toY]) => {
    // A quick swipe reports few positions, so look along the way too.
    const count = Math.ceil(Math.hypot(toX - x, toY - y) / ERASER_RADIUS_PX) + 1;
    const way = Array.from({ length: count }, (_, i) => (i + 1) / count);
    const kept = page.strokes.filter(
      (stroke) => !way.some((t) => touches(stroke, x + (toX - x) * t, y + (toY - y) * t)),
    );
    if (kept.length < page.strokes.length) setStrokes(page, 0, kept);
    [x, y] = [toX, toY];
  };
}

/** @param {Page} page @param {string} tool */
function drawing(page, tool) {
  const position = page.strokes.length;
  /** @type {Stroke} */
  const stroke = { tool, colour: tool === "pen" ? colour : HIGHLIGHT, points: [] };
  return (/** @type {number[]} */ point) => {
    stroke.points.push(...point);
    setStrokes(page, position, [stroke]);
  };
}

function endGesture() {
  if (gesture) storeInk();
  gesture = undefined;
}

export function undo() {
  const page = pageOnShow();
  const last = past.findLastIndex(([changed]) => changed === page);
  setStrokes(page, 0, last < 0 ? page.strokes.slice(0, -1) : past.splice(last, 1)[0][1]);
  storeInk();
}

export function clear() {
  const page = pageOnShow();
  past.push([page, page.strokes]);
  setStrokes(page, 0, []);
  storeInk();
}

export function startTools() {
  const swatches = all("[data-colour]", ui(".toolbar"));
  colour = swatches[0].dataset.colour ?? "";
  for (const swatch of swatches) {
    on(swatch, "click", () => {
      colour = swatch.dataset.colour ?? "";
      for (const each of swatches) each.setAttribute("aria-pressed", `${each === swatch}`);
      setTool("pen");
    });
  }
  on(main, "pointerdown", (event) => {
    const { tool } = html.dataset;
    // Controls keep working under a raised pen.
    if (!tool || gesture || event.button || view() !== "slides" || hit(event, "input, select, button"))
      return;
    const page = pageOnShow();
    past.push([page, page.strokes]);
    const move = tool === "eraser" ? erasing(page, pointOf(event)) : drawing(page, tool);
    gesture = { id: event.pointerId, move };
    main.setPointerCapture(event.pointerId);
    move(pointOf(event));
  });
  on(main, "pointermove", (event) => event.pointerId === gesture?.id && gesture.move(pointOf(event)));
  on(main, "lostpointercapture", (event) => event.pointerId === gesture?.id && endGesture());
  on(main, "pointerup", (event) => event.pointerId === gesture?.id && endGesture());
  listen("move", endGesture);
}
