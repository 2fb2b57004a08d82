/** Video and sound: they stop with their slide, and the presenter's window works them for the audience. */

import { current, main, view } from "../core/deck.js";
import { all, flag, on, one } from "../core/dom.js";
import { listen } from "../core/events.js";
import { Topic } from "../core/shared.js";

/** @param {ParentNode} frame */
const mediaIn = (frame) => /** @type {HTMLMediaElement[]} */ (all("video, audio", frame));

/** A browser may refuse to play before the first key press. @param {HTMLMediaElement} media */
const play = (media) => media.play().catch(() => {});

/** @type {HTMLMediaElement[]} */
let showing = [];

function followSlide() {
  // A pause would reach the hall, which plays on while the presenter searches.
  if (flag("presenter") && view() !== "slides") return;
  const before = showing;
  const shown = view() === "slides" ? mediaIn(current()) : [];
  showing = shown.filter((media) => !media.closest(".fragment:not(.visible)"));
  for (const media of before) if (!showing.includes(media)) media.pause();
  for (const media of showing) {
    if (flag("presenter")) media.muted = true;
    if (!before.includes(media) && media.matches("[data-autoplay], [autoplay], .slide-background *"))
      play(media);
  }
}

/** @type {Topic<[index: number, paused: boolean, time: number]>} */
const playback = new Topic("media", "moment", ({ state: [index, paused, time] }) => {
  const media = mediaIn(current())[index];
  if (!media) return;
  // The other window reports what we do here, so only a real difference may be acted on.
  if (Math.abs(media.currentTime - time) > 0.5) media.currentTime = time;
  if (paused) media.pause();
  else play(media);
});

/** @param {Event} event */
function publish({ target }) {
  const media = /** @type {HTMLMediaElement} */ (target);
  const index = mediaIn(current()).indexOf(media);
  if (index >= 0) playback.publish({ state: [index, media.paused, media.currentTime] });
  else if (view() === "slides") media.pause();
}

export function startMedia() {
  // A file that is used again is in the page only once.
  for (const repeat of all('[src^="data:,clip="]', main)) {
    const [clip, start] = (repeat.getAttribute("src") ?? "").replace("data:,", "").split(/(?=#)/);
    const first = /** @type {HTMLMediaElement} */ (one(`[src*=";${clip};"]`, main));
    repeat.setAttribute("src", first.src.split("#")[0] + (start ?? ""));
    /** @type {HTMLMediaElement} */ (repeat.closest("video, audio"))?.load();
  }
  listen("move", followSlide);
  listen("view", followSlide);
  for (const name of ["play", "pause", "seeked"]) on(main, name, publish, true);
}
