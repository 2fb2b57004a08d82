/** What can cover the slide: blackout and the blank board. */

import { flag, pressButton, setFlag } from "../core/dom.js";
import { emit } from "../core/events.js";

/** @param {{blackout?: boolean, board?: boolean}} covers */
export function setScreen({ blackout = flag("blackout"), board = flag("board") }) {
  if (blackout === flag("blackout") && board === flag("board")) return;
  setFlag("blackout", blackout);
  setFlag("board", board);
  pressButton("board", board);
  emit("change", { screen: { blackout, board } });
}
