/** Content of the slide on show that does not fit, or that cannot be seen whole. */

import { all, one } from "../player/core/dom.js";
import { isShown, meet } from "./glyphs.js";

/** @typedef {{kind: string, element: Element | undefined}} Spill */

const SLACK_PX = 3;
// The player allows this much below the body, for descenders and KaTeX's struts.
const SLACK_BELOW_PX = 8;
const FOR_SCREEN_READERS = ".katex-mathml, .unseen, .sr-only, .visually-hidden";
export const PLACED = '.absolute, [style*="absolute"]:not(.katex *)';
const WHOLE = "svg, img, video, iframe, canvas, select, input, .katex-html > *";

/** The first block that is too wide for its place, and the first that ends below the body. @param {HTMLElement} frame */
function tooLarge(frame) {
  const room = one(".slide-body", frame).getBoundingClientRect();
  const blocks = all(".slide-body [data-line]", frame).filter((block) => block.clientWidth);
  const innermost = (/** @type {(block: HTMLElement) => boolean} */ test) =>
    blocks.filter(test).find((block, index, found) => !block.contains(found[index + 1] ?? null));
  const wide = innermost(
    (block) =>
      block.getBoundingClientRect().right > room.right + SLACK_PX ||
      (block.scrollWidth > block.clientWidth + SLACK_PX && getComputedStyle(block).overflowX === "visible"),
  );
  const low = innermost((block) => block.getBoundingClientRect().bottom > room.bottom + SLACK_BELOW_PX);
  return { wide, low };
}

/** Why the player shrank the slide: it is laid out again at full size. @param {HTMLElement} frame @returns {Spill} */
export function causeOfShrinking(frame) {
  const canvas = one(".slide-canvas", frame);
  const factor = canvas.style.getPropertyValue("--fit");
  canvas.style.setProperty("--fit", "1");
  const { wide, low } = tooLarge(frame);
  canvas.style.setProperty("--fit", factor);
  return wide ? { kind: "wide", element: wide } : { kind: "tall", element: low };
}

/** What no longer fits since the player laid the slide out. @param {HTMLElement} frame @returns {Spill[]} */
export function outgrown(frame) {
  const { wide, low } = tooLarge(frame);
  const element = wide ?? (one(".scrollable", frame) ? undefined : low);
  return element ? [{ kind: "outgrown", element }] : [];
}

/** Each run of text, formula and picture, with the box that it fills. @param {Element} element @returns {Generator<[Element, DOMRect]>} */
export function* marksIn(element) {
  for (const node of element.childNodes) {
    if (node instanceof Text && node.data.trim() && isShown(element)) {
      const range = new Range();
      range.selectNode(node);
      const { x, y, width, height } = range.getBoundingClientRect();
      // A font leaves room above and below its letters.
      const margin = Math.min(height, range.getClientRects()[0]?.height ?? 0) / 5;
      yield [element, new DOMRect(x, y + margin, width, height - 2 * margin)];
    } else if (node instanceof Element && !node.matches(FOR_SCREEN_READERS)) {
      if (!node.matches(WHOLE)) yield* marksIn(node);
      else if (isShown(node)) yield [node, node.getBoundingClientRect()];
    }
  }
}

/** @param {DOMRect} box @param {DOMRect} room */
const sticksOut = (box, room) => ({
  across: box.left < room.left - SLACK_PX || box.right > room.right + SLACK_PX,
  down: box.top < room.top - SLACK_PX || box.bottom > room.bottom + SLACK_PX,
});

/** @param {Element} mark @param {DOMRect} box @param {HTMLElement} canvas @param {DOMRect[]} footer */
function spillOf(mark, box, canvas, footer) {
  const isPicture = mark.matches("img, video, iframe, canvas");
  let holder = mark.matches(WHOLE) ? mark.parentElement : mark;
  for (; holder && holder !== canvas; holder = holder.parentElement) {
    const { overflowX, overflowY } = getComputedStyle(holder);
    const crops = overflowX !== "visible" || overflowY !== "visible";
    // The author means a box to scroll, or to crop a picture.
    if (/auto|scroll/.test(overflowX + overflowY) || (crops && isPicture)) return;
    const isSized = holder instanceof HTMLElement && (holder.style.height || holder.style.maxHeight);
    if (!crops && !isSized) continue;
    const { across, down } = sticksOut(box, holder.getBoundingClientRect());
    if ((across && overflowX !== "visible") || (down && overflowY !== "visible")) return "cropped";
    if (down && holder.clientHeight && !mark.closest(PLACED)) return "spills";
  }
  const { across, down } = sticksOut(box, canvas.getBoundingClientRect());
  if (across || down) return "off";
  if (!mark.closest(PLACED) && footer.some((text) => meet(box, text))) return "footer";
}

/** @param {HTMLElement} frame @returns {Spill[]} */
export function spills(frame) {
  const canvas = one(".slide-canvas", frame);
  const footer = all(".slide-foot .footer", frame).flatMap((text) =>
    [...marksIn(text)].map(([, box]) => box),
  );
  return [...marksIn(one(".slide-body", frame))].flatMap(([element, box]) => {
    const kind = box.width && box.height && spillOf(element, box, canvas, footer);
    return kind ? [{ kind, element }] : [];
  });
}
