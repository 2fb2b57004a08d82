/** A slide's pictures. An animated one starts again each time that it comes into view. */

import { current, view } from "../core/deck.js";
import { all } from "../core/dom.js";
import { listen } from "../core/events.js";

const PICTURES = "img, .slide-background, .slide-background > div";
// The signs of animation in GIF, PNG, WebP and AVIF, all near the file's start, and in SVG.
const ANIMATED = /^GIF8|acTL|ANIM|ftypavis|<animate|<set\b|@keyframes/;
/** The end of the blank address of a picture that is in a style rule. */
export const SHARED = /#shared-\d+-$/;
const HEAD_CHARACTERS = 4000;

/** @param {HTMLElement} frame */
export const picturesIn = (frame) => all(PICTURES, frame);

/** @type {WeakMap<HTMLElement, string>} */
const images = new WeakMap();

/** The CSS image that the element was built with. One that is used twice is in a style rule. @param {HTMLElement} picture */
export function imageOf(picture) {
  if (!images.has(picture)) {
    const style = getComputedStyle(picture);
    if (!(picture instanceof HTMLImageElement)) images.set(picture, style.backgroundImage);
    else images.set(picture, SHARED.test(picture.src) ? style.content : `url("${picture.src}")`);
  }
  return images.get(picture) ?? "";
}

/** @param {string} image */
function isAnimated(image) {
  const [opening, type] = /^url\("data:image\/(gif|a?png|webp|avif|svg\+xml);base64,/.exec(image) ?? [];
  if (!opening) return false;
  const end = type === "svg+xml" ? undefined : opening.length + HEAD_CHARACTERS;
  return ANIMATED.test(atob(image.slice(opening.length, end).replace(/[^\w+/].*/s, "")));
}

let runs = 0;

/** A browser keeps one clock for each address, so the picture gets a new one. @param {HTMLElement} picture */
function restart(picture) {
  const image = imageOf(picture);
  if (!isAnimated(image)) return;
  const property = picture instanceof HTMLImageElement ? "content" : "background-image";
  picture.style.setProperty(property, image.replace(";base64,", `;run=${++runs};base64,`));
}

const onShow = () =>
  view() === "slides" ? picturesIn(current()).filter((each) => !each.closest(".fragment:not(.visible)")) : [];

export function startPictures() {
  let showing = onShow();
  const follow = () => {
    const before = showing;
    showing = onShow();
    for (const picture of showing) if (!before.includes(picture)) restart(picture);
  };
  listen("move", follow);
  listen("view", follow);
}
