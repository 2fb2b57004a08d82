/** Goes through a deck as its presenter would, with the deck's own player, and notes what is wrong. */

import { readControls } from "../live/controls.js";
import { all, one } from "../player/core/dom.js";
import { figuresIn, isShown } from "./glyphs.js";
import { letteringFaults } from "./lettering.js";
import { causeOfShrinking, spills } from "./overflow.js";
import { describe, moveTo, sampleStates } from "./states.js";

/** @typedef {(kind: string, element: Element | undefined, details: object) => void} Note */

const MOST_WAIT_MS = 60_000;
// A slide with more steps than this is sampled evenly, or checking it would be quadratic.
const MOST_STEPS = 100;

const pause = (ms = 0) => new Promise((resolve) => setTimeout(resolve, ms));

/** @param {string} key */
const press = (key) => document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));

/** @param {SVGSVGElement} figure */
const controlsOf = (figure) =>
  [...(figure.closest(".slide-frame") ?? document).querySelectorAll("form")]
    .filter((form) => form.getAttribute("data-placement") === figure.dataset.placement)
    .flatMap(readControls);

/** @param {SVGSVGElement} figure @param {Note} note */
function checkFigure(figure, note) {
  const state = controlsOf(figure).map(describe).join(", ");
  for (const { kind, ...fault } of letteringFaults(figure)) {
    note(kind, figure, { ...fault, figure: figure.dataset.figure ?? "", state });
  }
}

/** Figures whose states have been sampled, by their tables. @type {Set<string | undefined>} */
const sampled = new Set([undefined]);

/** @param {SVGSVGElement} figure @param {Note} note */
function sampleFigure(figure, note) {
  if (sampled.has(figure.dataset.tables)) return;
  sampled.add(figure.dataset.tables);
  const controls = controlsOf(figure);
  const usual = controls.map((control) => control.read());
  const show = (/** @type {number[]} */ state) => {
    for (const [index, control] of controls.entries()) moveTo(control, state[index]);
  };
  for (const state of sampleStates(controls, usual)) {
    show(state);
    checkFigure(figure, note);
  }
  show(usual);
}

/** Shows each tab in turn, a tab within a tab too. @param {HTMLElement} frame */
function* tabsOf(frame) {
  const tabs = all('.tab-list > [role="tab"]', frame);
  if (!tabs.length) yield "";
  for (const tab of tabs) {
    for (
      let panel = tab.closest(".tab-panel");
      panel;
      panel = panel.parentElement?.closest(".tab-panel") ?? null
    ) {
      document.getElementById(panel.getAttribute("aria-labelledby") ?? "")?.click();
    }
    tab.click();
    yield tab.textContent ?? "";
  }
}

/** @param {HTMLElement} frame @param {Note} note */
async function checkSlide(frame, note) {
  const figures = figuresIn(frame);
  const isAsleep = (/** @type {SVGElement} */ figure) => figure.matches("[data-tables]:not([data-ready])");
  for (const start = Date.now(); figures.some(isAsleep) && Date.now() - start < MOST_WAIT_MS; )
    await pause(2);
  for (const figure of figures.filter(isAsleep)) note("dead", figure, { figure: figure.dataset.figure });

  const { shrunk } = one(".slide", frame).dataset;
  if (shrunk) {
    const { kind, element } = causeOfShrinking(frame);
    note(kind, element, { size: +shrunk });
  }
  /** The state at which each figure was last checked. @type {Map<Element, string>} */
  const checked = new Map();
  const last = Number(frame.dataset.steps);
  for (let step = 0; step <= last; step++) {
    if (step) press("PageDown");
    if ((last - step) % Math.ceil((last + 1) / MOST_STEPS)) continue;
    for (const tab of tabsOf(frame)) {
      for (const { kind, element } of spills(frame)) note(kind, element, { step, tab });
      for (const figure of figures.filter(isShown)) {
        const state = `${controlsOf(figure).map((control) => control.read())}`;
        if (checked.get(figure) === state) continue;
        checked.set(figure, state);
        checkFigure(figure, note);
        sampleFigure(figure, note);
      }
    }
  }
}

/** The deck must be at its start. */
export async function checkDeck() {
  await Promise.allSettled([...document.fonts].map((face) => face.load()));
  await pause();
  /** @type {Map<string, object>} */
  const found = new Map();
  for (const [slide, frame] of all("main .slide-frame").entries()) {
    if (slide) press("PageDown");
    await checkSlide(frame, (kind, element, details) => {
      const line = element?.closest("[data-line]")?.getAttribute("data-line") ?? "";
      // One label gives one finding, whatever numbers it shows.
      const words =
        "texts" in details
          ? `${/** @type {string[]} */ (details.texts).toSorted()}`.replace(/[-+−]?\d[\d.,]*/g, "0")
          : "";
      const key = JSON.stringify([slide, kind, line, words]);
      if (!found.has(key)) found.set(key, { slide, kind, line, ...details });
    });
  }
  return [...found.values()];
}
