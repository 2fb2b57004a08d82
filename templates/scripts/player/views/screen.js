/** What can cover the slide: blackout and the blank board. */

import { flag, pressButton, setFlag } from "../core/dom.js";
import { emit } from "../core/events.js";
import { Topic } from "../core/shared.js";

/** @type {Topic<boolean>} */
export const covers = new Topic("covers", "reload", (values) => {
  for (const [name, covering] of Object.entries(values)) setCover(name, covering);
});

/** @param {string} name "blackout" or "board". @param {boolean} covering */
export function setCover(name, covering) {
  if (covering === flag(name)) return;
  setFlag(name, covering);
  pressButton(name, covering);
  covers.publish({ [name]: covering });
  emit("cover", name);
}

/** @param {string} name */
export const toggleCover = (name) => setCover(name, !flag(name));
