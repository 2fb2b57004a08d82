/** Takes the author's place across a reload, to wherever an edit has moved the slide. */

import { FRAME } from "./patch.js";

/**
 * @typedef {object} Place
 * @property {string} hash
 * @property {string} id
 * @property {number} index
 * @property {string} content
 * @property {number[]} tabs The positions of the chosen tabs among the slide's.
 * @property {number} scrolled
 * @property {string} [version] Of the page in which the slide was last looked for.
 * @property {boolean} [isAway] The page has no such slide for now, as while an editor saves the file.
 */

const KEY = `ldk-preview:${location.pathname}`;
const TAB = '[role="tab"]';
// These follow from a slide's position.
const NAMES = / (?:id|for|href|aria-controls|aria-labelledby|data-(?:placement|tables|set|image))="[^"]*"/g;

/** @param {string} html */
function slidesIn(html) {
  return html
    .split(FRAME)
    .slice(1)
    .map((frame) => ({
      id: /class="slide" id="([^"]*)"/.exec(frame)?.[1] ?? "",
      content: frame
        .slice(frame.indexOf("<foreignObject"), frame.indexOf('class="slide-foot"'))
        .replace(NAMES, "")
        // The start of an embedded file is enough to know it by.
        .replace(/(;base64,[^"')]{400})[^"')]+/g, "$1")
        .slice(0, 100_000),
    }));
}

const shownSlide = () => document.querySelector("main svg.slide[aria-current]");

/** @returns {Place | null} */
const keptPlace = () => JSON.parse(sessionStorage.getItem(KEY) ?? "null");

/** False if a save has overtaken the reload. @param {string} version Of the page that the reload brought. */
export const isPlacedFor = (version) => (keptPlace()?.version ?? version) === version;

/** @param {string} html Of the page on show. @returns {Place | null} */
function presentPlace(html) {
  const slide = shownSlide();
  if (!slide) return null;
  const index = [...document.querySelectorAll("main svg.slide")].indexOf(slide);
  return {
    hash: location.hash,
    id: slide.id,
    index,
    content: slidesIn(html)[index]?.content ?? "",
    tabs: [...slide.querySelectorAll(TAB)].flatMap((tab, i) =>
      tab.matches('[aria-selected="true"]') ? [i] : [],
    ),
    scrolled: slide.querySelector(".slide-body")?.scrollTop ?? 0,
  };
}

/**
 * Content outranks the id, which a slide inserted above takes over if it has the same title.
 * @param {Place} place @param {ReturnType<typeof slidesIn>} slides
 */
function findSlide({ id, index, content }, slides) {
  const nearestFirst = slides
    .map((slide, i) => ({ slide, distance: slide.id === id ? -1 : Math.abs(i - index) }))
    .sort((a, b) => a.distance - b.distance)
    .map(({ slide }) => slide);
  // Equations and figures may have been renumbered.
  const unnumbered = (/** @type {string} */ text) => text.replace(/\d+/g, "");
  return (
    nearestFirst.find((slide) => slide.content === content) ??
    nearestFirst.find((slide) => unnumbered(slide.content) === unnumbered(content)) ??
    slides.find((slide) => slide.id === id) ??
    // A lone slide may be all that an empty file has.
    (slides.length > 1 ? slides[index] : undefined)
  );
}

/** @param {string} before The page on show. @param {{html: string, version: string}} after The latest. */
export function reloadInPlace(before, after) {
  const place = keptPlace() ?? presentPlace(before);
  if (place) {
    const slides = slidesIn(after.html);
    const found = findSlide(place, slides);
    sessionStorage.setItem(KEY, JSON.stringify({ ...place, version: after.version, isAway: !found }));
    const id = (found ?? slides.at(-1))?.id ?? place.id;
    history.replaceState(
      history.state,
      "",
      place.hash.replace(/^(#\/?[^/?]*)?/, `#/${encodeURIComponent(id)}`),
    );
  }
  location.reload();
}

/** The address has brought back the slide, its step and its sliders. This brings back the rest. */
export async function resumePlace() {
  const place = keptPlace();
  const forget = () => sessionStorage.removeItem(KEY);
  if (place?.isAway) {
    // An author who moves on from here has a new place.
    for (const name of ["keydown", "pointerdown", "hashchange"]) addEventListener(name, forget);
    return;
  }
  forget();
  const slide = shownSlide();
  if (!place || !slide) return;
  const tabs = /** @type {NodeListOf<HTMLElement>} */ (slide.querySelectorAll(TAB));
  for (const position of place.tabs) tabs[position]?.click();
  await document.fonts.ready;
  slide.querySelector(".slide-body")?.scrollTo(0, place.scrolled);
}
