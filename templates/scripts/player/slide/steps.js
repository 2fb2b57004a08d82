/** Shows a slide as it is at one step: its fragments, its charts' marks and its lit lines of code. */

import { all, setClass } from "../core/dom.js";
/** @param {HTMLElement} element */
export const stepOf = (element) => Number(element.dataset.step);

/** @param {HTMLElement} block @param {number} step */
function lightLines(block, step) {
  const stage = all("[data-step][data-lines]", block).findLast((marker) => stepOf(marker) <= step) ?? block;
  const lit = step >= 0 && stage.dataset.lines ? stage.dataset.lines.split(",") : null;
  all(".line", block).forEach((line, index) => {
    setClass(line, "dim", !!lit && !lit.includes(`${index + 1}`));
  });
}

/**
 * A live chart redraws all that it holds, so its parent says which marks wait.
 * @param {HTMLElement} chart @param {number} step
 */
function holdMarks(chart, step) {
  const first = stepOf(chart);
  for (let own = first; own <= Number(chart.dataset.lastStep); own++) {
    const waits = step >= 0 && step < own;
    chart.parentElement?.style.setProperty(`--waiting-${own - first + 1}`, waits ? "hidden" : null);
  }
}

/** @param {HTMLElement} frame @param {number} step -1 shows everything at once, for reading and printing. */
export function showStep(frame, step) {
  setClass(frame, "stepped", step >= 0);
  for (const fragment of all(".fragment", frame)) {
    // A fragment in raw HTML has no step of its own, and shows from the start.
    const own = stepOf(fragment) || 0;
    setClass(fragment, "visible", own <= step);
    setClass(fragment, "current-fragment", own === step);
  }
  for (const block of all("pre.line-steps", frame)) lightLines(block, step);
  for (const chart of all("[data-last-step]", frame)) holdMarks(chart, step);
}
