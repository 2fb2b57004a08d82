/** Starts the player. The script runs before the slides have been read. */

import { parseAddress, startAddress } from "./address.js";
import { frameOf, frames, main } from "./core/deck.js";
import { all, flag, html, on, one, setClass, setFlag } from "./core/dom.js";
import { quietly } from "./core/shared.js";
import { startLaser } from "./ink/laser.js";
import { startStore } from "./ink/store.js";
import { startTools } from "./ink/tools.js";
import { holdKeys, startKeys } from "./keys.js";
import { startOverview } from "./overview.js";
import { startPointer } from "./pointer.js";
import { startFigures } from "./slide/figures.js";
import { fit, forgetFit } from "./slide/fit.js";
import { startMedia } from "./slide/media.js";
import { startNarrow } from "./slide/narrow.js";
import { startPictures } from "./slide/pictures.js";
import { startScripted } from "./slide/scripted.js";
import { startScrolling } from "./slide/scrolling.js";
import { showStep } from "./slide/steps.js";
import { startTabs } from "./slide/tabs.js";
import { startPrinting } from "./views/print.js";
import { startReading, usualView } from "./views/reading.js";
import { covers } from "./views/screen.js";
import { rescale, setView, startViews } from "./views/views.js";
import { sharePlace, startLink } from "./windows/link.js";
import { startPresenter } from "./windows/presenter.js";

const options = new URLSearchParams(location.search);

const opensReading = () => !flag("presenter") && (options.get("view") ?? usualView()) === "reading";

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

/** Modules hear of a move in this order: the other window learns of it before the values that it brings. */
function startModules() {
  sharePlace();
  startViews();
  startFigures();
  startScripted();
  startMedia();
  startScrolling();
  startReading();
  startNarrow();
  startOverview();
  startAddress();
  startPictures();
  startStore();
  startTools();
  startLaser();
  startTabs();
  startKeys();
  startPointer();
  if (flag("presenter")) startPresenter();
  if (opensReading()) setView("reading");
  startPrinting(options.get("print"));
}

export function start() {
  // A browser this old could not move the figures. It gets the page as it is without scripts, which says so.
  if (typeof DecompressionStream === "undefined") return;
  html.dataset.view = "slides";
  history.scrollRestoration = "manual";
  setFlag("presenter", options.has("presenter"));
  // At once, or the hall would see the slide while the page loads.
  covers.restore();
  rescale();
  const releaseKeys = holdKeys();
  const stopEarly = showEarly();
  on(window, "DOMContentLoaded", () => {
    stopEarly();
    rescale();
    for (const frame of all(":scope > .slides > .slide-frame", main)) frames.push(frame);
    if (!frames.length) return;
    quietly(startModules);
    startLink(releaseKeys);
  });
}
