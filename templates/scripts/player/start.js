/** Starts the player. The script runs before the slides have been read. */

import { parseAddress, startAddress } from "./address.js";
import { frameOf, frames, main } from "./core/deck.js";
import { all, flag, html, on, one, setClass, setFlag } from "./core/dom.js";
import { startStore } from "./ink/store.js";
import { startTools } from "./ink/tools.js";
import { startKeys } from "./keys.js";
import { startPointer } from "./pointer.js";
import { startFigures } from "./slide/figures.js";
import { fit, forgetFit } from "./slide/fit.js";
import { startMedia } from "./slide/media.js";
import { startScripted } from "./slide/scripted.js";
import { showStep } from "./slide/steps.js";
import { startTabs } from "./slide/tabs.js";
import { startOverview } from "./views/overview.js";
import { startPrinting } from "./views/print.js";
import { startReading } from "./views/reading.js";
import { rescale, setView, startViews } from "./views/views.js";
import { linked, startLink } from "./windows/link.js";
import { startPresenter } from "./windows/presenter.js";

const options = new URLSearchParams(location.search);

/** Shows the addressed slide as soon as it is whole, however much of the deck is still to come. */
function showEarly() {
  const slides = one(".slides", main);
  /** @type {HTMLElement | undefined} */
  let shown;
  const watcher = new MutationObserver(() => {
    const { target, step } = parseAddress();
    const frame = location.hash ? frameOf(target) : one(".slide-frame", slides);
    if (!frame?.nextElementSibling) return;
    watcher.disconnect();
    shown = frame;
    setClass(frame, "current", true);
    showStep(frame, step);
    fit(frame);
  });
  watcher.observe(slides, { childList: true });
  return () => {
    watcher.disconnect();
    setClass(shown, "current", false);
    forgetFit();
  };
}

function startAll() {
  for (const frame of all(":scope > .slides > .slide-frame", main)) frames.push(frame);
  if (!frames.length) return;
  // In this order, the other window hears of a move before the control values that it brings.
  startFigures();
  startLink();
  startViews();
  startScripted();
  startMedia();
  startReading();
  startOverview();
  startAddress();
  startStore(linked);
  startTools();
  startTabs();
  startKeys();
  startPointer();
  if (flag("presenter")) startPresenter();
  else if ((options.get("view") ?? ("scrollView" in main.dataset ? "reading" : "")) === "reading") {
    setView("reading");
  }
  startPrinting(options.get("print"));
}

export function start() {
  html.dataset.view = "slides";
  history.scrollRestoration = "manual";
  setFlag("presenter", options.has("presenter"));
  rescale();
  const stopEarly = showEarly();
  on(window, "DOMContentLoaded", () => {
    stopEarly();
    rescale();
    startAll();
  });
}
