/** Finds slides by the words that they show. */

import { frames, titleOf } from "../core/deck.js";
import { one } from "../core/dom.js";
import { listen } from "../core/events.js";

const UNSEEN = ".katex-mathml, [hidden], .hidden, .still, title, desc, style, script";

/** As it would be typed: lower case, with no accents, and with plain quotes and dashes. @param {string} text */
export const plain = (text) =>
  text
    .normalize("NFKD")
    .replace(/[\p{M}\p{Cf}]/gu, "")
    .replace(/[‘’ʼ′]/g, "'")
    .replace(/[“”„]/g, '"')
    .replace(/[\p{Pd}−]+/gu, "-")
    .toLowerCase();

/** @param {Node} node @returns {string} */
function shownText(node) {
  if (node instanceof Text) return node.data;
  return node instanceof Element && !node.matches(UNSEEN) ? [...node.childNodes].map(shownText).join("") : "";
}

/** @type {string[] | undefined} */
let texts;
// Figures, and the preview's edits, change the words between one search and the next.
listen("view", () => {
  texts = undefined;
});

/** The frames that hold every word of `query`. @param {string} query */
export function find(query) {
  const words = plain(query).split(/\s+/).filter(Boolean);
  if (!words.length) return frames;
  texts ??= frames.map((frame) => {
    // A title spells its maths as text. A slide without one is labelled with its number.
    const title = one("h1, h2", frame) ? titleOf(frame) : "";
    return plain(`${title} ${shownText(one(".slide-body", frame))}`);
  });
  return frames.filter((_, index) => words.every((word) => texts?.[index].includes(word)));
}
