/** Makes a slide's content fill its frame: shrinks too much, spreads too little. */

import { height, main, svgOf, width } from "../core/deck.js";
import { all, flag, html, one, setClass, setProperty } from "../core/dom.js";
import { markBackground } from "./colours.js";
import { fitNarrow, undoNarrow } from "./narrow.js";

const LEAST_FACTOR = 0.002;
const ROUNDING_PX = 2;
const MOST_AIR_PX = 22;
const SHARE_FOR_AIR = 0.55;
const SIDE_CONTROLS_PX = 250;
const BOXES = ".column, .layout-cell, .callout-body, .theorem-body, .math-display, pre, figure, .r-stack > *";

/** The circumstances in which each frame was last fitted. @type {WeakMap<HTMLElement, string>} */
let fitted = new WeakMap();

/** After a font or a picture has loaded. @param {HTMLElement} [frame] Every frame when left out. */
export function forgetFit(frame) {
  if (frame) fitted.delete(frame);
  else fitted = new WeakMap();
}

/** @param {HTMLElement} box */
const excessWidth = (box) => box.scrollWidth - box.clientWidth - 3;

/** Descenders and KaTeX's struts may poke into the margin by `slack`. @param {HTMLElement} box */
const excessHeight = (box, slack = 8) => box.scrollHeight - box.clientHeight - slack;

/** The height of the content with nothing stretched. @param {HTMLElement} body */
function naturalHeight(body) {
  body.style.height = "auto";
  const natural = body.offsetHeight;
  body.style.height = "";
  return natural;
}

/** @param {HTMLElement} body */
function fitText(body) {
  const texts = all(".r-fit-text", body);
  for (const text of texts) {
    const room = text.offsetWidth;
    const tallest = text.offsetHeight + Math.max(0, body.offsetHeight - naturalHeight(body)) / texts.length;
    setClass(text, "unboxed", true);
    const factor = 0.98 * Math.min(room / text.offsetWidth, tallest / text.offsetHeight);
    text.style.fontSize = `${Number.parseFloat(getComputedStyle(text).fontSize) * factor}px`;
    setClass(text, "unboxed", false);
  }
}

/** A table that is too wide shrinks by itself, and records the factor in `data-shrunk`. @param {HTMLElement} table */
function fitTable(table) {
  const room = /** @type {HTMLElement} */ (table.parentElement).clientWidth;
  const size = Number.parseFloat(getComputedStyle(table).fontSize);
  let factor = 1;
  // Borders and rounding do not shrink with the text, so one try may not do.
  for (let tries = 0; tries < 3 && room && table.offsetWidth > room + ROUNDING_PX; tries++) {
    factor *= (0.99 * room) / table.offsetWidth;
    table.dataset.ownSize ??= table.style.fontSize;
    table.dataset.shrunk = `${factor}`;
    table.style.fontSize = `${size * factor}px`;
  }
}

/** Tells each chart its shape, and moves its controls to the side if there is room. @param {HTMLElement} body */
function arrangeFigures(body) {
  for (const chart of all(".figure-chart", body)) {
    const picture = chart.querySelector("img");
    const natural = picture && { width: picture.naturalWidth, height: picture.naturalHeight };
    const box = chart.querySelector("svg")?.viewBox.baseVal ?? natural;
    if (!box?.height) continue;
    const aspect = box.width / box.height;
    setProperty(chart, "--aspect", aspect);
    const spare = chart.offsetWidth - chart.offsetHeight * aspect;
    const form = chart.parentElement?.querySelector(":scope > .controls");
    // On paper the controls are a caption, which has no input and stays below.
    if (spare < SIDE_CONTROLS_PX || !form?.querySelector("input, select")?.clientWidth) continue;
    const figure = /** @type {HTMLElement} */ (chart.parentElement);
    const excess = Math.max(0, excessHeight(body));
    setClass(figure, "beside", true);
    if (excessHeight(body) > excess) setClass(figure, "beside", false);
  }
}

/** The largest factor at which nothing overflows. @param {(factor: number) => boolean} overflowsAt */
function largestFit(overflowsAt) {
  let [fits, fails] = [0.75, 1];
  while (overflowsAt(fits) && fits > LEAST_FACTOR) [fits, fails] = [fits / 2, fits];
  while (fails / fits > 1.015) {
    const middle = Math.round(500 * (fits + fails)) / 1000;
    if (middle <= fits || middle >= fails) break;
    if (overflowsAt(middle)) fails = middle;
    else fits = middle;
  }
  overflowsAt(fits);
  return fits;
}

/** @param {HTMLElement} canvas @param {HTMLElement} body */
function spread(canvas, body) {
  if (!canvas.matches(".content-slide, .toc-slide") || one(".figure, .r-stretch, .absolute", body)) return;
  const tight = naturalHeight(body);
  const free = body.offsetHeight - tight;
  setProperty(canvas, "--air", `${MOST_AIR_PX}px`);
  const share = Math.min(1, (SHARE_FOR_AIR * Math.max(free, 0)) / (naturalHeight(body) - tight || 1));
  setProperty(canvas, "--air", `${Math.floor(MOST_AIR_PX * share)}px`);
}

/** Records the factor in the slide's `data-shrunk` when it is below 1. @param {HTMLElement} frame */
export function fit(frame) {
  const printing = html.dataset.view === "print";
  const reflowing = flag("reflow");
  const circumstances = `${[printing, reflowing && main.clientWidth, frame.classList.contains("stepped")]}`;
  if (fitted.get(frame) === circumstances || frame.matches(".runs-on")) return;
  fitted.set(frame, circumstances);

  const svg = svgOf(frame);
  const canvas = one(".slide-canvas", frame);
  const body = one(".slide-body", frame);
  const section = /** @type {HTMLElement} */ (body.parentElement);
  delete svg.dataset.shrunk;
  canvas.removeAttribute("style");
  for (const figure of all(".figure.beside", body)) setClass(figure, "beside", false);
  for (const text of all(".r-fit-text", body)) text.style.fontSize = "";
  for (const table of all("table[data-shrunk]", body)) {
    table.style.fontSize = table.dataset.ownSize ?? "";
    delete table.dataset.shrunk;
  }
  markBackground(canvas, section);
  if (reflowing) {
    svg.removeAttribute("viewBox");
    return fitNarrow(frame);
  }
  undoNarrow(frame);
  svg.setAttribute("viewBox", `0 0 ${width} ${height}`);

  setClass(frame, "measuring", true);
  all("table", body).forEach(fitTable);
  fitText(body);
  arrangeFigures(body);
  // On paper it runs on over pages.
  const scrolls = section.matches(".scrollable");
  // A box that the author has made to scroll crops nothing.
  const boxes = all(BOXES, body).filter((box) => getComputedStyle(box).overflowX === "visible");
  /** @param {number} factor */
  const excessesAt = (factor) => {
    setProperty(canvas, "--fit", factor);
    const across = [section, body, ...boxes].map(excessWidth);
    return [...across, excessHeight(section, 1), scrolls ? 0 : excessHeight(body)];
  };
  /** @type {number[]} */
  let incurable = [];
  /** @param {number} factor */
  const overflowsAt = (factor) => excessesAt(factor).some((excess, i) => excess > (incurable[i] ?? 0));
  if (overflowsAt(1)) {
    // No factor cures `width: 104%`, or what hangs from a line that a figure pushes to the bottom.
    setClass(body, "unsprung", true);
    incurable = excessesAt(LEAST_FACTOR).map((excess) => (excess > 0 ? excess + ROUNDING_PX : 0));
    setClass(body, "unsprung", false);
  }
  if (overflowsAt(1)) svg.dataset.shrunk = `${largestFit(overflowsAt)}`;
  else spread(canvas, body);
  setClass(frame, "overlong", scrolls && excessHeight(body) > 0);
  if (frame.matches(".overlong")) body.tabIndex = 0;
  setClass(frame, "measuring", false);
}
