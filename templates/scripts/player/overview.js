/** The overview grid with its search, and the "go to" dialog. */

import { jumpTo } from "./address.js";
import { current, frames, indexOf, main, titleOf, view } from "./core/deck.js";
import { clamp, flag, on, one, say, setClass, setFlag, showDialog, ui } from "./core/dom.js";
import { listen } from "./core/events.js";
import { setCover } from "./views/screen.js";
import { find, plain } from "./views/search.js";
import { setView } from "./views/views.js";

const DOUBLE_CLICK_MS = 500;
const DOUBLE_CLICK_PX = 12;

const searchField = () => /** @type {HTMLInputElement} */ (ui(".search input"));
const goToField = () => /** @type {HTMLInputElement} */ (ui(".go-to input"));

/** @type {HTMLElement[]} */
let matches = [];
/** @type {HTMLElement | undefined} */
let chosen;
let viewBefore = "slides";

/** @param {HTMLElement | undefined} frame */
function choose(frame) {
  setClass(chosen, "chosen", false);
  chosen = frame;
  setClass(frame, "chosen", true);
  frame?.scrollIntoView({ block: "nearest" });
  if (frame) say(".announcement", titleOf(frame));
}

function filter() {
  matches = find(searchField().value);
  const shown = new Set(matches);
  for (const frame of frames) setClass(frame, "unmatched", !shown.has(frame));
  say(".search output", `${matches.length} of ${frames.length} slides`);
  choose(matches === frames ? current() : matches[0]);
}

export function toggleOverview() {
  if (view() === "overview") return setView(viewBefore);
  viewBefore = view();
  setView("overview");
}

export function startSearch() {
  if (view() !== "overview") toggleOverview();
  searchField().focus();
}

/** Emptied here, since the dialog's `close` event can come after the next opening. */
export function askForSlide() {
  goToField().value = "";
  goToField().setCustomValidity("");
  showDialog(".go-to");
}

/** The presenter may find the next slide while the hall stays dark. @param {HTMLElement} frame */
function show(frame) {
  if (view() === "overview") toggleOverview();
  if (!flag("presenter")) setCover("blackout", false);
  if (frame !== current()) jumpTo(indexOf(frame));
}

/** The second half of a double click would land on the slide that the first has opened. @param {MouseEvent} first */
function ignoreSecondClick(first) {
  const stop = () => {
    setFlag("settling", false);
    clearTimeout(timer);
    removeEventListener("pointermove", moved);
  };
  const moved = (/** @type {PointerEvent} */ { x, y }) => {
    if (Math.hypot(x - first.x, y - first.y) > DOUBLE_CLICK_PX) stop();
  };
  setFlag("settling", true);
  addEventListener("pointermove", moved);
  const timer = setTimeout(stop, DOUBLE_CLICK_MS);
}

/** Handles a key pressed in the overview, and says whether it did. @param {KeyboardEvent} event */
export function overviewKey(event) {
  const { key } = event;
  const typing = event.target === searchField();
  if (key === "Enter" && !(event.target instanceof HTMLButtonElement)) {
    if (chosen) show(chosen);
    return true;
  }
  const columns = matches.findIndex((frame) => frame.offsetTop !== matches[0].offsetTop);
  const sideways = typing ? {} : { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };
  /** @type {Record<string, number | undefined>} */
  const moves = { ArrowUp: -Math.abs(columns), ArrowDown: Math.abs(columns), ...sideways };
  const move = moves[key];
  if (move && chosen) choose(matches[clamp(matches.indexOf(chosen) + move, 0, matches.length - 1)]);
  // Typing starts a search.
  if (/^[^/? ]$/u.test(key)) startSearch();
  return !!move;
}

export function startOverview() {
  const slides = one(".slides", main);
  on(searchField(), "input", filter);
  // The slides are inert, to keep their links and controls out of the tab order, so clicks land on <main>.
  on(main, "click", (event) => {
    if (view() !== "overview") return;
    const clicked = matches.find((frame) => {
      const { left, right, top, bottom } = frame.getBoundingClientRect();
      return event.x >= left && event.x <= right && event.y >= top && event.y <= bottom;
    });
    if (!clicked) return;
    show(clicked);
    ignoreSecondClick(event);
  });
  listen("cover", () => {
    // The presenter has darkened the hall.
    if (flag("blackout") && view() === "overview" && !flag("presenter")) toggleOverview();
  });
  listen("view", () => {
    slides.inert = view() === "overview";
    searchField().value = "";
    if (slides.inert) filter();
    else searchField().blur();
  });

  const field = goToField();
  on(field, "input", () => field.setCustomValidity(""));
  on(ui(".go-to"), "submit", (event) => {
    const wanted = plain(field.value.trim());
    const frame = /^\d+$/.test(wanted)
      ? frames.find((each) => Number(each.dataset.number) === +wanted)
      : (frames.find((each) => plain(titleOf(each)).includes(wanted)) ?? find(wanted)[0]);
    if (frame && wanted) show(frame);
    if (frame) return;
    event.preventDefault();
    field.setCustomValidity("No such slide");
    field.reportValidity();
  });
}
