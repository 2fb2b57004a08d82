/** Finds the slide that saved ink belongs to, in a deck that may have been edited since. */

import { frameOf, frames, idOf, indexOf } from "../core/deck.js";
import { all, byId, copy, one } from "../core/dom.js";

/** @typedef {{slide: string, fingerprint: number, between: string[]}} Anchor */

// What moves with the sliders, or is renumbered when another slide is inserted.
const UNSTABLE = ".figure, .controls, .equation-number, .theorem-label, .caption-label, .xref, .citation";

/** @type {Map<HTMLElement, number>} */
const fingerprints = new Map();

/** A hash of what the slide shows. @param {HTMLElement} frame */
function fingerprintOf(frame) {
  let hash = fingerprints.get(frame);
  if (hash !== undefined) return hash;
  const body = copy(one(".slide-body", frame));
  const pictures = all("img, [data-figure]", body).map(
    (each) => each.dataset.figure ?? each.getAttribute("src")?.length,
  );
  for (const element of all(UNSTABLE, body)) element.remove();
  hash = 0;
  for (const character of `${body.textContent}${pictures}`)
    hash = (Math.imul(hash, 31) + character.charCodeAt(0)) | 0;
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
  between: neighboursOf(indexOf(frame)),
});

/**
 * Content outranks the id, since a second "Example" slide inserted before the first takes over its id.
 * A slide with both changed is known by its neighbours.
 * @param {Anchor} anchor
 */
export function findFrame({ slide, fingerprint, between }) {
  const named = frameOf(byId(slide));
  if (named && fingerprintOf(named) === fingerprint) return named;
  return (
    frames.find((frame) => fingerprintOf(frame) === fingerprint) ??
    named ??
    frames.find((_, index) => frames.length > 1 && `${neighboursOf(index)}` === `${between}`)
  );
}
