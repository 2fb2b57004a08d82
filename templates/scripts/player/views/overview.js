/** The overview grid with its search, and the "go to" dialog. */

import { current, frames, go, indexOf, main, titleOf, view } from "../core/deck.js";
import { clamp, on, one, say, setClass, showDialog, ui } from "../core/dom.js";
import { listen } from "../core/events.js";
import { setView } from "./views.js";

const searchField = () => /** @type {HTMLInputElement} */ (ui(".search input"));
const goToField = () => /** @type {HTMLInputElement} */ (ui(".go-to input"));

/** Lower case, without accents. @param {string} text */
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/** @type {string[] | undefined} */
let texts;
/** @type {HTMLElement[]} */
let matches = [];
/** @type {HTMLElement | undefined} */
let chosen;
let viewBefore = "slides";

/** The frames that hold every word of `query`. @param {string} query */
function find(query) {
  const words = plain(query).split(/\s+/).filter(Boolean);
  if (!words.length) return frames;
  texts ??= frames.map((frame) => plain(one(".slide-body", frame).textContent ?? ""));
  return frames.filter((_, index) => words.every((word) => texts?.[index].includes(word)));
}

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

/** @param {HTMLElement | undefined} frame */
function open(frame) {
  if (!frame) return;
  toggleOverview();
  if (frame !== current()) go(indexOf(frame));
}

/** Handles a key pressed in the overview, and says whether it did. @param {KeyboardEvent} event */
export function overviewKey(event) {
  const { key } = event;
  const typing = event.target === searchField();
  if (key === "Enter" && !(event.target instanceof HTMLButtonElement)) {
    open(chosen);
    return true;
  }
  const columns = matches.findIndex((frame) => frame.offsetTop !== matches[0].offsetTop);
  const sideways = typing ? {} : { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };
  /** @type {Record<string, number | undefined>} */
  const moves = { ArrowUp: -Math.abs(columns), ArrowDown: Math.abs(columns), ...sideways };
  const move = moves[key];
  if (move && chosen) choose(matches[clamp(matches.indexOf(chosen) + move, 0, matches.length - 1)]);
  // Typing starts a search, but O closes the overview as it opened it.
  if (/^[^oO/? ]$/u.test(key)) startSearch();
  return !!move;
}

export function startOverview() {
  const slides = one(".slides", main);
  on(searchField(), "input", filter);
  // The slides are inert, to keep their links and controls out of the tab order, so clicks land on <main>.
  on(main, "click", ({ clientX, clientY }) => {
    if (view() !== "overview") return;
    open(
      matches.find((frame) => {
        const { left, right, top, bottom } = frame.getBoundingClientRect();
        return clientX >= left && clientX <= right && clientY >= top && clientY <= bottom;
      }),
    );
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
    if (frame && wanted) go(indexOf(frame));
    if (frame) return;
    event.preventDefault();
    field.setCustomValidity("No such slide");
    field.reportValidity();
  });
}
