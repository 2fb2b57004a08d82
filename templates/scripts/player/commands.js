/** Everything that a key or a button can ask for. */

import { goBack, jumpTo, writeHistory } from "./address.js";
import { frames, go, nextStep, place, previousStep, view } from "./core/deck.js";
import { flag, html, showDialog } from "./core/dom.js";
import { loadInk, saveInk } from "./ink/store.js";
import { clear, redo, setTool, toggleTool, undo } from "./ink/tools.js";
import { askForSlide, startSearch, toggleOverview } from "./overview.js";
import { rememberView, usualView } from "./views/reading.js";
import { setCover, toggleCover } from "./views/screen.js";
import { setView } from "./views/views.js";
import { openPresenter } from "./windows/link.js";

/** Moving on brings the slide back, whatever covers it. @param {() => void} move */
const uncovering = (move) => () => {
  // The presenter reads on without the hall.
  if (flag("presenter") && view() === "reading") return;
  setCover("board", false);
  setCover("blackout", false);
  if (view() === "overview") toggleOverview();
  move();
};

/** @param {() => void} command */
const onSlides = (command) => () => view() === "slides" && command();

/** @param {number} by */
function skip(by) {
  if (frames[place.index + by]) go(place.index + by);
}

function toggleReading() {
  setTool("");
  setView(view() === "reading" ? "slides" : "reading");
  if (flag("presenter")) return;
  rememberView();
  const address = new URL(location.href);
  if (view() === usualView()) address.searchParams.delete("view");
  else address.searchParams.set("view", view());
  writeHistory("replaceState", address);
}

function back() {
  if (view() === "overview") toggleOverview();
  else if (flag("blackout")) setCover("blackout", false);
  else if (flag("board")) setCover("board", false);
  else if (flag("tool")) setTool("");
  else toggleOverview();
}

export const commands = {
  next: uncovering(() => (view() === "reading" ? skip(1) : nextStep())),
  previous: uncovering(() => (view() === "reading" ? skip(-1) : previousStep())),
  nextSlide: uncovering(() => skip(1)),
  previousSlide: uncovering(() => skip(-1)),
  first: uncovering(() => jumpTo(0)),
  last: uncovering(() => jumpTo(frames.length - 1)),
  goBack: uncovering(goBack),
  fullscreen: () => (document.fullscreenElement ? document.exitFullscreen() : html.requestFullscreen?.()),
  overview: toggleOverview,
  search: startSearch,
  reading: toggleReading,
  goTo: askForSlide,
  help: () => showDialog(".help"),
  back,
  presenter: openPresenter,
  blackout: onSlides(() => toggleCover("blackout")),
  board: onSlides(() => toggleCover("board")),
  pen: onSlides(() => toggleTool("pen")),
  highlighter: onSlides(() => toggleTool("highlighter")),
  eraser: onSlides(() => toggleTool("eraser")),
  laser: onSlides(() => toggleTool("laser")),
  undo: onSlides(undo),
  redo: onSlides(redo),
  clear: onSlides(clear),
  saveInk,
  loadInk,
};

/** @typedef {keyof typeof commands} Command */
