/** The presenter's window: the next step, the notes, a clock and a timer. */

import { setStops } from "../../live/store.js";
import { current, frames, height, place, stepsOf, upcoming, width } from "../core/deck.js";
import { all, copy, loadFonts, on, say, setClass, setProperty, ui } from "../core/dom.js";
import { listen } from "../core/events.js";
import { controlsOf, wake, watchDeck } from "../slide/figures.js";
import { fit } from "../slide/fit.js";
import { targetOf } from "../slide/glide.js";
import { stopsAt } from "../slide/scripted.js";
import { showStep } from "../slide/steps.js";

const NAMES = [
  "id",
  "name",
  "aria-current",
  "autoplay",
  "data-figure",
  "data-value",
  "data-controls",
  "data-placement",
];

/** Moves the preview's figures to where the next step will take the real ones. */
let followControls = () => {};

/** A copy of the slide whose figures move on their own. @param {HTMLElement} box @param {HTMLElement} frame @param {number} step */
function addPreview(box, frame, step) {
  const preview = copy(frame);
  const copies = controlsOf(preview);
  followControls = () => {
    const stops = stopsAt(frame, step);
    setStops(
      controlsOf(frame).map((control, index) => [copies[index], stops.get(control) ?? targetOf(control)]),
      "step",
    );
  };
  followControls();
  box.append(preview);
  wake(preview);
  // Only the real slide answers to these names.
  for (const element of all(".slide, [data-placement], [data-value], input, select, video, audio", preview)) {
    for (const name of NAMES) element.removeAttribute(name);
  }
  setClass(preview, "current", false);
  showStep(preview, step);
  fit(preview);
}

function showUpcoming() {
  const box = ui(".upcoming");
  const target = upcoming();
  box.replaceChildren();
  setProperty(box, "--scale", Math.min(box.clientWidth / width, box.clientHeight / height));
  if (target) addPreview(box, frames[target[0]], target[1]);
}

function copyNotes() {
  ui(".speaker-notes").innerHTML = current().querySelector(":scope > .notes")?.innerHTML ?? "";
}

/** Notes may hold a figure's values. */
const notesWatcher = new MutationObserver(copyNotes);

/** @param {HTMLElement} [left] The frame that was on show. */
function showPlace(left) {
  const frame = current();
  const steps = stepsOf(frame);
  const slide = `Slide ${frame.dataset.number} of ${frames.at(-1)?.dataset.number}`;
  say(".position", steps ? `${slide} · step ${place.step} of ${steps}` : slide);
  const notes = ui(".speaker-notes");
  if (frame !== left && "included" in notes.dataset) {
    copyNotes();
    notesWatcher.disconnect();
    notesWatcher.observe(frame.querySelector(":scope > .notes") ?? new Text(), {
      childList: true,
      subtree: true,
    });
    notes.scrollTop = 0;
  }
  showUpcoming();
}

function startTimer() {
  const pause = ui(".pause");
  // Kept for the window's life, so that a rebuild in mid-lecture does not restart it.
  let [began, pausedAt] = window.name ? window.name.split(",").map(Number) : [Date.now(), 0];
  const tick = () => {
    window.name = `${[began, pausedAt]}`;
    pause.setAttribute("aria-pressed", `${!!pausedAt}`);
    pause.textContent = pausedAt ? "Resume" : "Pause";
    say(".clock", new Date().toLocaleTimeString([], { timeStyle: "short" }));
    const elapsed = new Date((pausedAt || Date.now()) - began).toISOString().slice(11, 19);
    say(".timer", elapsed.replace(/^00:/, ""));
  };
  on(pause, "click", () => {
    if (pausedAt) began += Date.now() - pausedAt;
    pausedAt = pausedAt ? 0 : Date.now();
    tick();
  });
  on(ui(".restart"), "click", () => {
    began = pausedAt || Date.now();
    tick();
  });
  tick();
  setInterval(tick, 250);
}

export function startPresenter() {
  document.title = `Presenter · ${document.title}`;
  listen("move", ({ frame }) => showPlace(frame));
  listen("view", showUpcoming);
  listen("script", () => followControls());
  watchDeck(() => followControls());
  on(window, "resize", showUpcoming);
  loadFonts().then(showUpcoming);
  showPlace();
  startTimer();
}
