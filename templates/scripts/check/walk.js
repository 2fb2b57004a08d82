/** Goes through a deck as its presenter would, with the deck's own player, and notes what is wrong. */

import { readControls } from "../live/controls.js";
import { all, byId, loadFonts, one } from "../player/core/dom.js";
import { unseenText } from "./contrast.js";
import { figuresIn, isShown } from "./glyphs.js";
import { letteringFaults } from "./lettering.js";
import { causeOfShrinking, outgrown, spills } from "./overflow.js";
import { describe, moveTo, sampleStates } from "./states.js";

/** @typedef {(kind: string, element: Element | undefined, details: object) => void} Note */

const MOST_WAIT_MS = 60_000;
// A slide with more steps than this is sampled evenly, or checking it would be quadratic.
const MOST_STEPS = 100;
const FLOWING = ".slide-body [data-tables]:not(svg)";
const SMALLEST_TABLE = 0.6;

const pause = (ms = 0) => new Promise((resolve) => setTimeout(resolve, ms));

/** @param {string} key */
const press = (key) => document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));

/** @param {SVGElement | HTMLElement} figure */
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

/** @param {SVGElement | HTMLElement} part @param {() => void} check Called at each state. */
function sample(part, check) {
  const controls = controlsOf(part);
  const usual = controls.map((control) => control.read());
  const show = (/** @type {number[]} */ state) => {
    for (const [index, control] of controls.entries()) moveTo(control, state[index]);
  };
  for (const state of sampleStates(controls, usual)) {
    show(state);
    check();
  }
  show(usual);
}

/** The charts whose states have been sampled. @type {Set<string>} */
const sampled = new Set();

/** @param {SVGSVGElement} figure @param {Note} note */
function sampleFigure(figure, note) {
  const { tables, part } = figure.dataset;
  if (!tables || sampled.has(`${tables} ${part}`)) return;
  sampled.add(`${tables} ${part}`);
  sample(figure, () => checkFigure(figure, note));
}

/** Values, tables and printed text can outgrow the room that the build kept. @param {HTMLElement} frame @param {Note} note */
function sampleFlow(frame, note) {
  const parts = all(FLOWING, frame).filter(isShown);
  const faults = () => [...spills(frame), ...outgrown(frame)];
  const usual = parts.length ? faults().map(({ element }) => element) : [];
  for (const part of new Map(parts.map((each) => [each.dataset.placement, each])).values()) {
    sample(part, () => {
      const state = controlsOf(part).map(describe).join(", ");
      for (const { kind, element } of faults()) if (!usual.includes(element)) note(kind, element, { state });
    });
  }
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
      byId(panel.getAttribute("aria-labelledby") ?? "")?.click();
    }
    tab.click();
    yield tab.textContent ?? "";
  }
}

/** @param {HTMLElement} frame @param {Note} note */
async function checkSlide(frame, note) {
  const figures = figuresIn(frame);
  const asleep = () => all(".slide-body [data-tables]:not([data-ready])", frame);
  for (const start = Date.now(); asleep().length && Date.now() - start < MOST_WAIT_MS; ) await pause(2);
  for (const part of asleep()) note("dead", part, { figure: part.dataset.placement?.split("~")[1] });

  const { shrunk } = one(".slide", frame).dataset;
  if (shrunk) {
    const { kind, element } = causeOfShrinking(frame);
    note(kind, element, { size: +shrunk, flows: !!one(FLOWING, frame) });
  }
  for (const table of all("table[data-shrunk]", frame)) {
    const size = Number(table.dataset.shrunk);
    if (size < SMALLEST_TABLE) note("table", table, { size });
  }
  /** The state at which each figure was last checked. @type {Map<Element, string>} */
  const checked = new Map();
  const last = Number(frame.dataset.steps);
  for (let step = 0; step <= last; step++) {
    if (step) press("PageDown");
    if ((last - step) % Math.ceil((last + 1) / MOST_STEPS)) continue;
    for (const tab of tabsOf(frame)) {
      for (const { kind, element } of spills(frame)) note(kind, element, { step, tab });
      if (step === last) sampleFlow(frame, note);
      for (const text of unseenText(frame)) note("unseen", text, { step, tab });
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
  await loadFonts();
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
