/** Carries what is shared between the two windows. On file:// only postMessage crosses between them. */

import { current, go, idOf, indexOf, place } from "../core/deck.js";
import { byId, clearToast, flag, on, setFlag, toast } from "../core/dom.js";
import { listen } from "../core/events.js";
import { entriesFor, receive, Topic } from "../core/shared.js";

/**
 * @typedef {object} Message
 * @property {"hello" | "welcome" | "news" | "leaving"} kind The presenter's window says hello until it is welcomed.
 * @property {import("../core/shared.js").Entry[]} entries
 */

const TICK_MS = 200;
/** A window that is only being reloaded is back within this many ticks. */
const PATIENT_TICKS = 10;

/** @type {Window | null} */
let other = null;

/** @type {Topic<[slide: string, step: number]>} */
const places = new Topic("place", "window", ({ shown: [slide, step] }) => {
  const index = indexOf(byId(slide));
  if (index >= 0) go(index, step, { mirrored: true });
});

export function sharePlace() {
  listen("move", () => places.publish({ shown: [idOf(current()), place.step] }));
}

/** @param {Message["kind"]} kind @param {Message["entries"]} entries */
function send(kind, entries = []) {
  // A local file has no origin to address.
  const origin = location.protocol === "file:" ? "*" : location.origin;
  other?.postMessage({ ldk: location.pathname, kind, entries }, origin);
}

export function openPresenter() {
  if (flag("presenter")) return;
  if (other && !other.closed) return other.focus();
  if (!/^(file|https?):/.test(location.protocol)) return toast("embedded");
  const address = new URL(location.href);
  address.search = "presenter";
  if (!open(address, "", "popup,width=1200,height=720")) toast("blocked");
}

/** @param {MessageEvent} event */
function isFromOtherWindow({ data, source, origin }) {
  const sender = /** @type {Window | null} */ (source);
  const sameSite = location.protocol === "file:" || origin === location.origin;
  if (!sameSite || data?.ldk !== location.pathname) return false;
  // A window that has been unloaded since it wrote is no longer named.
  if (!sender) return !!other;
  if (flag("presenter")) return sender === other;
  return sender.opener === window && (sender === other || !flag("linked"));
}

/** @param {() => void} whenInformed Called once this window knows where the lecture is, or never will. */
export function startLink(whenInformed) {
  const isPresenter = flag("presenter");
  const everything = () => entriesFor("window", "reload");
  on(window, "message", (event) => {
    if (!isFromOtherWindow(event)) return;
    /** @type {Message} */
    const { kind, entries } = event.data;
    receive(entries, isPresenter);
    if (kind === "leaving") setFlag("linked", false);
    if (!event.source || (kind !== "hello" && kind !== "welcome")) return;
    other = /** @type {Window} */ (event.source);
    setFlag("linked", true);
    send(kind === "hello" ? "welcome" : "news", everything());
    clearToast("alone");
    whenInformed();
  });
  listen("publish", (entries) => send("news", entries));
  on(window, "pagehide", () => {
    send("leaving");
    setFlag("linked", false);
  });

  let ticksAlone = 0;
  const tick = () => {
    if (other?.closed) setFlag("linked", false);
    ticksAlone = flag("linked") ? 0 : ticksAlone + 1;
    if (isPresenter && ticksAlone) {
      send("hello");
      if (other && !other.closed && ticksAlone < PATIENT_TICKS) return;
      toast("alone", { stays: true });
      whenInformed();
    } else if (other?.closed) {
      other = null;
      toast("closed");
    }
  };
  if (isPresenter) other = window.opener;
  else whenInformed();
  tick();
  setInterval(tick, TICK_MS);
}
