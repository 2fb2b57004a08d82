/** Finds the slide that saved ink belongs to, in a deck that may have been edited since. */

import { frameOf, frames, idOf, indexOf } from "../core/deck.js";
import { all, byId, copy, one } from "../core/dom.js";
import { imageOf, picturesIn, SHARED } from "../slide/pictures.js";

/** @typedef {{slide: string, fingerprint: number, look?: number, between: string[]}} Anchor */

// What moves with the sliders, or is renumbered when another slide is inserted.
const UNSTABLE =
  ".figure, .controls, [data-tables], .equation-number, .theorem-label, .caption-label, .xref, .citation";

const EMBEDS = ":is(video, audio, source, iframe):is([src], [srcdoc])";
const SAMPLES = 2000;

/** @type {Map<HTMLElement, number>} */
const fingerprints = new Map();
/** @type {Map<HTMLElement, number>} */
const looks = new Map();

/** @param {string} text */
function hashOf(text) {
  let hash = 0;
  for (const character of text) hash = (Math.imul(hash, 31) + character.charCodeAt(0)) | 0;
  return hash;
}

/** A file can be very long. @param {string} text */
function sampleOf(text) {
  const stride = Math.ceil(text.length / SAMPLES);
  return text.length + Array.from({ length: SAMPLES }, (_, i) => text.charAt(i * stride)).join("");
}

/** A hash of the backgrounds and media, which tell apart slides with the same words or none. @param {HTMLElement} frame */
function lookOf(frame) {
  if (!looks.has(frame)) {
    const parts = [
      ...picturesIn(frame).flatMap((each) => [each.style.backgroundColor, imageOf(each)]),
      ...all(EMBEDS, frame).map((each) => each.getAttribute("srcdoc") ?? each.getAttribute("src") ?? ""),
      ...all(".slide-body svg:not(.figure *, .katex *)", frame).map((each) => each.outerHTML),
    ];
    looks.set(frame, hashOf(parts.map(sampleOf).join()));
  }
  return looks.get(frame);
}

/** A hash of what the slide shows. @param {HTMLElement} frame */
function fingerprintOf(frame) {
  let hash = fingerprints.get(frame);
  if (hash !== undefined) return hash;
  const body = copy(one(".slide-body", frame));
  const pictures = all("img, [data-figure]", body).map(
    (each) => each.dataset.figure ?? each.getAttribute("src")?.replace(SHARED, "").length,
  );
  for (const element of all(UNSTABLE, body)) element.remove();
  hash = hashOf(`${body.textContent}${pictures}`);
  fingerprints.set(frame, hash);
  return hash;
}

/** @param {number} index */
const neighboursOf = (index) =>
  [frames[index - 1], frames[index + 1]].map((frame) => (frame ? idOf(frame) : ""));

/** @param {HTMLElement} frame @returns {Anchor} */
export const anchorOf = (frame) => ({
  slide: idOf(frame),
  fingerprint: fingerprintOf(frame),
  look: lookOf(frame),
  between: neighboursOf(indexOf(frame)),
});

/**
 * Content outranks the id, since a second "Example" slide inserted before the first takes over its id.
 * A slide with both changed is known by its neighbours.
 * @param {Anchor} anchor
 */
export function findFrame({ slide, fingerprint, look, between }) {
  /** @param {HTMLElement} frame */
  const sameNeighbours = (frame) =>
    neighboursOf(indexOf(frame)).filter((id, side) => id === between?.[side]).length;
  /** Like slides are numbered in their ids, so a neighbour counts for more. @param {HTMLElement} frame */
  const likeness = (frame) => sameNeighbours(frame) + (idOf(frame) === slide ? 0.5 : 0);
  const named = frameOf(byId(slide));
  // Where nothing has changed, the other slides need not be read.
  const isUnchanged = named && sameNeighbours(named) === 2 && fingerprintOf(named) === fingerprint;
  if (isUnchanged && lookOf(named) === look) return named;
  const sameText = frames.filter((frame) => fingerprintOf(frame) === fingerprint);
  sameText.sort((a, b) => likeness(b) - likeness(a));
  const isWordless = fingerprint === hashOf("");
  return (
    sameText.find((frame) => look === undefined || lookOf(frame) === look) ??
    (isWordless ? undefined : sameText[0]) ??
    named ??
    frames.find((frame) => frames.length > 1 && sameNeighbours(frame) === 2)
  );
}
