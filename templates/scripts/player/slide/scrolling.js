/** A slide that scrolls does so in both windows. */

import { current, idOf, main, view } from "../core/deck.js";
import { on, one } from "../core/dom.js";
import { listen } from "../core/events.js";
import { Topic } from "../core/shared.js";

/** By the slide's id. @type {Topic<number>} */
const offsets = new Topic("scroll", "window", follow);

function follow() {
  const offset = offsets.get(idOf(current()));
  if (offset !== undefined && view() === "slides") one(".slide-body", current()).scrollTop = offset;
}

export function startScrolling() {
  listen("move", follow);
  const publish = (/** @type {Event} */ { target }) => {
    const body = one(".slide-body", current());
    // Following the other window fires this event too.
    const isNews = Math.abs(body.scrollTop - (offsets.get(idOf(current())) ?? 0)) > 2;
    if (target === body && isNews && view() === "slides")
      offsets.publish({ [idOf(current())]: body.scrollTop });
  };
  on(main, "scroll", publish, true);
}
