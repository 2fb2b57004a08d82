/** Everything that a key or a button can ask for. */

import { frames, go, nextStep, place, previousStep, view } from "./core/deck.js";
import { flag, html, showDialog } from "./core/dom.js";
import { loadInk, saveInk } from "./ink/store.js";
import { clear, setTool, toggleBoard, toggleTool, undo } from "./ink/tools.js";
import { askForSlide, startSearch, toggleOverview } from "./views/overview.js";
import { setScreen } from "./views/screen.js";
import { setView } from "./views/views.js";
import { openPresenter } from "./windows/link.js";

/** Moving on brings the slide back, whatever covers it. @param {() => void} move */
const uncovering = (move) => () => {
  if (flag("board")) toggleBoard();
  setScreen({ blackout: false });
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
  const name = view() === "reading" ? "slides" : "reading";
  const address = new URL(location.href);
  address.searchParams.set("view", name);
  history.replaceState(history.state, "", address);
  setTool("");
  setView(name);
}

function back() {
  if (flag("blackout")) setScreen({ blackout: false });
  else if (flag("board")) toggleBoard();
  else if (flag("tool")) setTool("");
  else toggleOverview();
}

export const commands = {
  next: uncovering(() => (view() === "reading" ? skip(1) : nextStep())),
  previous: uncovering(() => (view() === "reading" ? skip(-1) : previousStep())),
  nextSlide: uncovering(() => skip(1)),
  previousSlide: uncovering(() => skip(-1)),
  first: uncovering(() => go(0)),
  last: uncovering(() => go(frames.length - 1)),
  fullscreen: () => (document.fullscreenElement ? document.exitFullscreen() : html.requestFullscreen?.()),
  overview: toggleOverview,
  search: startSearch,
  reading: toggleReading,
  goTo: askForSlide,
  help: () => showDialog(".help"),
  back,
  presenter: openPresenter,
  blackout: onSlides(() => setScreen({ blackout: !flag("blackout") })),
  board: onSlides(toggleBoard),
  pen: onSlides(() => toggleTool("pen")),
  highlighter: onSlides(() => toggleTool("highlighter")),
  eraser: onSlides(() => toggleTool("eraser")),
  undo: onSlides(undo),
  clear: onSlides(clear),
  saveInk,
  loadInk,
};

/** @typedef {keyof typeof commands} Command */
