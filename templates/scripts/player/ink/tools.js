/** The pen, the highlighter and the eraser. */

import { current, main, pointOf, view } from "../core/deck.js";
import { all, clamp, flag, hit, html, on, pressButton, setFlag, ui } from "../core/dom.js";
import { listen } from "../core/events.js";
import { showLaser } from "./laser.js";
import { pageOf } from "./pages.js";
import { storeInk } from "./store.js";

/** @typedef {import("./pages.js").Stroke} Stroke */
/** @typedef {import("./pages.js").Page} Page */
/** @typedef {{move: (point: number[]) => void, end?: () => void}} Gesture What a pointer does while it is down. */

const HIGHLIGHT = "#ffd400";
const ERASER_RADIUS_PX = 16;

let colour = "";
/** @type {Gesture & {id: number} | undefined} */
let gesture;

const pageOnShow = () => pageOf(current(), flag("board"));

/** @param {string} name "" puts the tool down. */
export function setTool(name) {
  if (name) html.dataset.tool = name;
  else setFlag("tool", false);
  showLaser(null);
  for (const tool of ["pen", "highlighter", "eraser", "laser"]) pressButton(tool, tool === name);
}

/** @param {string} name */
export const toggleTool = (name) => setTool(html.dataset.tool === name ? "" : name);

/** The board comes with the pen, in both windows. */
function followBoard() {
  pressButton("board", flag("board"));
  setTool(flag("board") ? "pen" : "");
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

/** @param {Page} page @param {number[]} start @returns {Gesture} */
function erasing(page, start) {
  let [x, y] = start;
  let hasErased = false;
  return {
    move([toX, toY]) {
      // A quick swipe reports few positions, so look along the way too.
      const count = Math.ceil(Math.hypot(toX - x, toY - y) / ERASER_RADIUS_PX) + 1;
      const way = Array.from({ length: count }, (_, i) => (i + 1) / count);
      const kept = page.strokes.filter(
        (stroke) => !way.some((t) => touches(stroke, x + (toX - x) * t, y + (toY - y) * t)),
      );
      [x, y] = [toX, toY];
      if (kept.length === page.strokes.length) return;
      if (hasErased) page.amend(kept);
      else page.edit(kept);
      hasErased = true;
    },
  };
}

/** @param {Page} page @param {string} tool @returns {Gesture} */
function drawing(page, tool) {
  /** @type {Stroke} */
  const stroke = { tool, colour: tool === "pen" ? colour : HIGHLIGHT, points: [] };
  return {
    move(point) {
      stroke.points.push(...point);
      page.showWet(stroke);
    },
    end() {
      page.edit([...page.strokes, stroke]);
      page.showWet(null);
    },
  };
}

function endGesture() {
  if (!gesture) return;
  gesture.end?.();
  gesture = undefined;
  storeInk();
}

/** @param {(page: Page) => void} change */
const onPage = (change) => () => {
  endGesture();
  change(pageOnShow());
  storeInk();
};

export const undo = onPage((page) => page.undo());
export const redo = onPage((page) => page.redo());
export const clear = onPage((page) => page.strokes.length && page.edit([]));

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
    if (!tool || tool === "laser" || gesture || event.button || view() !== "slides") return;
    // Controls keep working under a raised pen.
    if (hit(event, "input, select, button, .typable")) return;
    const page = pageOnShow();
    const work = tool === "eraser" ? erasing(page, pointOf(event)) : drawing(page, tool);
    gesture = { id: event.pointerId, ...work };
    main.setPointerCapture(event.pointerId);
    gesture.move(pointOf(event));
  });
  on(main, "pointermove", (event) => event.pointerId === gesture?.id && gesture.move(pointOf(event)));
  on(main, "lostpointercapture", (event) => event.pointerId === gesture?.id && endGesture());
  on(main, "pointerup", (event) => event.pointerId === gesture?.id && endGesture());
  on(window, "pagehide", endGesture);
  listen("move", endGesture);
  listen("cover", (name) => name === "board" && followBoard());
  followBoard();
}
