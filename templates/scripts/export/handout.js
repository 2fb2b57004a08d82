/** Arranges the printed slides on sheets of paper, several to a sheet or with their notes. See templates/handout.css. */

import { all, copy, one, setProperty } from "../player/core/dom.js";

/** @param {string} className @param {Element} parent */
const addBox = (className, parent) =>
  parent.appendChild(Object.assign(document.createElement("div"), { className }));

/** @param {HTMLElement} frame @param {HTMLElement} cell */
function placeSlide(frame, cell) {
  const holder = addBox("sheet-slide", cell);
  const { offsetWidth: width, offsetHeight: height } = frame;
  // Where it exists, this keeps an embedded page loaded.
  const move = /** @type {any} */ (holder).moveBefore ?? holder.insertBefore;
  move.call(holder, frame, null);
  const scale = Math.min(holder.clientWidth / width, holder.clientHeight / height);
  setProperty(frame, "--scale", scale);
  holder.style.cssText = `flex:none;width:${width * scale}px;height:${height * scale}px`;
}

/** @param {{perSheet: number, withNotes: boolean}} options */
export function arrangeSheets({ perSheet, withNotes }) {
  const frames = all("main .slide-frame");
  const slides = one("main .slides");
  /** @type {HTMLElement | undefined} */
  let sheet;
  const addCell = () => {
    if (!sheet || sheet.childElementCount === perSheet) {
      sheet = addBox(`sheet of-${perSheet}${withNotes ? " with-notes" : ""}`, slides);
    }
    return addBox("sheet-cell", sheet);
  };
  for (const frame of frames) {
    const cell = addCell();
    placeSlide(frame, cell);
    // A slide's other pages leave the notes to the slide itself.
    const notes = withNotes && frame.querySelector(":scope:not(.extra-page) > .notes");
    if (!notes) continue;
    const text = addBox("sheet-text", addBox("sheet-notes", cell));
    text.append(...notes.childNodes);
    // Notes that outgrow their room flow into columns. The slide comes again with each of them.
    const columns = Math.ceil(text.scrollWidth / (2 * text.clientWidth));
    for (let column = 1; column < columns; column++) {
      const again = addCell();
      again.append(...copy(cell).children);
      setProperty(one(".sheet-text", again), "--column", column);
    }
  }
}
