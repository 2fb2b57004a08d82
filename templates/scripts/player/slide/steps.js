/** Shows a slide as it is at one step: its fragments and its lit lines of code. */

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
}
