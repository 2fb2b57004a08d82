/** What a reflowed slide does with content wider than the screen: formulas shrink a little, and the rest scrolls. */

import { main } from "../core/deck.js";
import { all, flag, hit, on, setClass, setProperty } from "../core/dom.js";

const LEAST_FORMULA_SCALE = 0.7;
/** A chart that is shown smaller than this can be opened at this scale. */
const READABLE_SCALE = 0.8;
const SCROLLERS = ".slide-body, pre, table, .math-display, .figure-chart";

/** The style sheet shows on which sides there is more. @param {HTMLElement} box */
function markHiddenSides(box) {
  const hidden = box.scrollWidth - box.clientWidth;
  setClass(box, "scrolls-across", hidden > 3);
  setClass(box, "more-left", hidden > 3 && box.scrollLeft > 3);
  setClass(box, "more-right", hidden - box.scrollLeft > 3);
  // What scrolls must be within reach of the keyboard.
  if (hidden > 3) box.tabIndex = 0;
}

/** @param {HTMLElement} formula */
function shrink(formula) {
  formula.style.removeProperty("--formula-scale");
  const scale = formula.clientWidth / formula.scrollWidth;
  if (scale < 1) setProperty(formula, "--formula-scale", Math.max(LEAST_FORMULA_SCALE, scale - 0.01));
}

/** @param {HTMLElement} chart */
function offerEnlarging(chart) {
  const drawn =
    chart.querySelector("svg")?.viewBox.baseVal?.width || chart.querySelector("img")?.naturalWidth || 0;
  const width = Math.min(Math.max(drawn * READABLE_SCALE, 1.6 * chart.clientWidth), 1000);
  if (drawn * READABLE_SCALE <= chart.clientWidth || chart.previousElementSibling?.matches(".enlarge"))
    return;
  setProperty(chart, "--large-width", `${width}px`);
  const button = Object.assign(document.createElement("button"), { type: "button", className: "enlarge" });
  button.setAttribute("aria-label", "Enlarge the figure");
  button.setAttribute("aria-pressed", "false");
  chart.before(button);
}

/** @param {HTMLElement} frame */
export function fitNarrow(frame) {
  all(".math-display", frame).forEach(shrink);
  all(".figure-chart", frame).forEach(offerEnlarging);
  all(SCROLLERS, frame).forEach(markHiddenSides);
}

/** @param {HTMLElement} frame */
export function undoNarrow(frame) {
  for (const button of all(".enlarge", frame)) button.remove();
}

/** The part that was tapped stays under the finger. @param {MouseEvent} event */
function toggleLarge(event) {
  if (!flag("reflow") || hit(event, "a, [data-drag]")) return;
  const tapped = hit(event, ".figure-chart");
  const button = tapped?.previousElementSibling ?? hit(event, ".enlarge");
  if (!button?.matches(".enlarge")) return;
  const chart = /** @type {HTMLElement} */ (button.nextElementSibling);
  const share = tapped ? (event.clientX - chart.getBoundingClientRect().left) / chart.clientWidth : 0;
  button.setAttribute("aria-pressed", `${button.getAttribute("aria-pressed") === "false"}`);
  chart.scrollLeft = share * (chart.scrollWidth - chart.clientWidth);
  markHiddenSides(chart);
}

export function startNarrow() {
  on(main, "click", toggleLarge);
  const follow = (/** @type {Event} */ event) => {
    const box = hit(event, SCROLLERS);
    if (box && flag("reflow")) markHiddenSides(box);
  };
  on(main, "scroll", follow, true);
}
