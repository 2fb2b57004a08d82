/** Lays the deck out for paper: a page a slide, or a page a step. */

import { Select } from "../../live/controls.js";
import { setStops, stopOf } from "../../live/store.js";
import { current, frames, main, stepsOf, view, width } from "../core/deck.js";
import { all, copy, loadFonts, on, one, setClass, setFlag, setProperty } from "../core/dom.js";
import { controlsOf, wake } from "../slide/figures.js";
import { finishGliding } from "../slide/glide.js";
import { stopsAt } from "../slide/scripted.js";
import { showStep } from "../slide/steps.js";
import { fitAll, setView } from "./views.js";

const TITLE_GAP_PX = 16;

/** Writes each select's choice as text, which wraps and survives copying. @param {HTMLElement} frame */
function caption(frame) {
  for (const control of controlsOf(frame)) {
    if (!(control instanceof Select)) continue;
    const output = control.input.nextElementSibling ?? document.createElement("output");
    output.textContent = control.readout(stopOf(control));
    control.input.after(output);
  }
}

/** @param {HTMLElement} frame */
function extraPage(frame) {
  const page = copy(frame);
  setClass(page, "extra-page", true);
  one(".slide", page).removeAttribute("aria-current");
  for (const form of all("form[data-placement]", page)) form.removeAttribute("data-placement");
  return page;
}

/** The slide itself shows its last step, and a copy shows each earlier one. @param {HTMLElement} frame */
function addStepPages(frame) {
  const last = stepsOf(frame);
  for (let step = 0; step <= last; step++) {
    setStops(stopsAt(frame, step), "print");
    caption(frame);
    const page = step < last ? extraPage(frame) : frame;
    // A tab is not a step, so a slide without steps prints whole, with all its tabs.
    if (last) showStep(page, step);
    if (page !== frame) frame.before(page);
  }
}

/** Gives a slide that scrolls on screen as many pages as it needs. @param {HTMLElement} frame */
function runOn(frame) {
  const body = one(".slide-body", frame);
  setProperty(
    frame,
    "--title-height",
    `${(one(":scope > h2:first-child", body)?.offsetHeight ?? 0) + TITLE_GAP_PX}px`,
  );
  setClass(frame, "runs-on", true);
  // As in print.css.
  const pitch = 2 * body.clientWidth + width;
  for (let column = Math.ceil(body.scrollWidth / pitch) - 1; column > 0; column--) {
    const page = extraPage(frame);
    setProperty(page, "--column", column);
    for (const element of all(":scope > :is(.ink, .notes)", page)) element.remove();
    frame.after(page);
  }
}

/** @param {boolean} bySteps */
function layOut(bySteps) {
  finishGliding();
  // Nothing need be laid out until fitAll is done.
  setClass(main, "fitting-all", true);
  setView("print");
  for (const frame of frames) {
    if (bySteps) addStepPages(frame);
    else caption(frame);
    if (!one(".ink.board path", frame)) continue;
    const board = extraPage(frame);
    setClass(board, "board-page", true);
    one(".slide-body", board).replaceChildren();
    frame.after(board);
  }
  fitAll();
  all(".slide-frame.overlong", main).forEach(runOn);
}

/** Figures that steps will move must be ready before printing starts. */
const wakeScripted = () => frames.filter((frame) => one("[data-set]", frame)).map(wake);

/** @param {string | null} request The address's `print` option: "steps", "slides", or "" for the deck's way. */
export async function startPrinting(request) {
  const bySteps = request === "steps" || (request !== "slides" && "printSteps" in main.dataset);
  if (request !== null) {
    await Promise.all([loadFonts(), wake(current()), ...(bySteps ? wakeScripted() : [])]);
    await Promise.allSettled([...document.images].map((image) => image.decode()));
    layOut(bySteps);
    setFlag("printable", true);
    return;
  }
  if (bySteps) wakeScripted();

  /** @type {(() => void) | undefined} */
  let restore;
  const begin = () => {
    if (restore) return;
    finishGliding();
    const before = view();
    const stops = new Map(frames.flatMap(controlsOf).map((control) => [control, stopOf(control)]));
    restore = () => {
      for (const page of all(".extra-page", main)) page.remove();
      for (const frame of frames) setClass(frame, "runs-on", false);
      setStops(stops, "print");
      setView(before);
    };
    layOut(bySteps);
  };
  const end = () => {
    restore?.();
    restore = undefined;
  };
  on(window, "beforeprint", begin);
  on(window, "afterprint", end);
  const paper = matchMedia("print");
  on(paper, "change", () => (paper.matches ? begin() : end()));
}
