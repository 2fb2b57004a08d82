/** Keeps the audience's and the presenter's windows in step. On file:// only postMessage crosses between them. */

import { stopOf } from "../../live/store.js";
import { current, go, idOf, indexOf, main, place } from "../core/deck.js";
import { all, byId, flag, on, toast } from "../core/dom.js";
import { listen } from "../core/events.js";
import { mirrorStrokes } from "../ink/pages.js";
import { replaceInk, serialise } from "../ink/store.js";
import { deckControls, keyOf, setValues, watchDeck } from "../slide/figures.js";
import { mirrorMedia } from "../slide/media.js";
import { selectTab } from "../slide/tabs.js";
import { setScreen } from "../views/screen.js";

/**
 * @typedef {object} Message Any of these parts.
 * @property {boolean} [hello] The presenter's window is there; true if it has yet to be told the state.
 * @property {[slide: string, step: number]} [place]
 * @property {Record<string, string>} [controls] By the control's key.
 * @property {Record<string, boolean>} [screen] Blackout and the board.
 * @property {string} [tab]
 * @property {Parameters<typeof mirrorMedia>[0]} [media]
 * @property {Parameters<typeof mirrorStrokes>[0]} [strokes]
 * @property {string} [ink] All of it, as it is saved.
 */

const HELLO_EVERY_MS = 500;

/** @type {Window | null} */
let other = null;

export const linked = () => !!other && !other.closed;

/** A local file has no origin to address. @param {Message} message */
function send(message) {
  if (place.mirroring) return;
  other?.postMessage(
    { ldk: location.pathname, ...message },
    location.protocol === "file:" ? "*" : location.origin,
  );
}

/** @returns {Message} */
const whereWeAre = () => ({ place: [idOf(current()), place.step] });

/** @param {import("../../live/controls.js").Control[]} controls */
const valuesOf = (controls) =>
  Object.fromEntries(controls.map((control) => [keyOf(control), control.valueAt(stopOf(control))]));

function sendEverything() {
  send({
    ...whereWeAre(),
    controls: valuesOf([...deckControls.values()]),
    screen: { blackout: flag("blackout"), board: flag("board") },
    ink: serialise(),
  });
  for (const tab of all('[role="tab"][aria-selected="true"]', main)) send({ tab: tab.id });
}

/** @param {Message} message */
function mirror(message) {
  if (message.place) {
    const index = indexOf(byId(message.place[0]));
    if (index >= 0) go(index, message.place[1]);
  }
  if (message.controls) setValues(message.controls, "window");
  if (message.screen) setScreen(message.screen);
  if (message.tab) selectTab(message.tab);
  if (message.media) mirrorMedia(message.media);
  if (message.strokes) mirrorStrokes(message.strokes);
  if (message.ink) replaceInk(message.ink);
}

export function openPresenter() {
  if (flag("presenter")) return;
  if (linked()) return other?.focus();
  const address = new URL(location.href);
  address.search = "presenter";
  if (!open(address, "", "popup,width=1200,height=720")) toast("blocked");
}

export function startLink() {
  let informed = false;
  on(window, "message", ({ data, source, origin }) => {
    const sender = /** @type {Window | null} */ (source);
    const related = flag("presenter") ? sender === window.opener : sender?.opener === window;
    const sameSite = location.protocol === "file:" || origin === location.origin;
    if (!related || !sameSite || data?.ldk !== location.pathname) return;
    if ("hello" in data) {
      // Either window may have been reloaded.
      const strangers = data.hello || other !== sender;
      other = sender;
      if (strangers) sendEverything();
      return;
    }
    informed ||= "ink" in data;
    place.mirroring = true;
    try {
      mirror(data);
    } finally {
      place.mirroring = false;
    }
  });
  listen("change", send);
  listen("move", () => send(whereWeAre()));
  watchDeck((moved) => send({ controls: valuesOf(moved) }));
  if (!flag("presenter")) return;
  other = window.opener;
  const greet = () => send({ hello: !informed });
  greet();
  setInterval(greet, HELLO_EVERY_MS);
}
