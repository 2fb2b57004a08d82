/** Decides whose a key press is: the focused element's, the browser's or the player's. */

import { commands } from "./commands.js";
import { view } from "./core/deck.js";
import { all, hit, inFocus, on, ui } from "./core/dom.js";
import { overviewKey } from "./overview.js";
import { tabKey } from "./slide/tabs.js";

const TEXT_FIELDS = "input:not([type=range], [type=checkbox], [type=radio]), textarea, [contenteditable]";

/** The keys that each kind of focused element keeps for itself. @type {[string, RegExp][]} */
const KEPT = [
  [TEXT_FIELDS, /./],
  ["[type=range], [type=radio]", /^(arrow|home|end)/],
  // A letter picks the option that starts with it.
  ["select", /^.$/],
  ["select, video, audio", /^(arrow|home|end| )/],
  ["button, summary, [type=checkbox]", /^ /],
  [".slide-body[tabindex]:focus-visible, .speaker-notes:focus-visible", /^arrow(up|down)/],
  [":is(pre, table, .math-display, .figure-chart)[tabindex]", /^arrow(left|right)/],
];

/** @param {KeyboardEvent} event @param {string} key */
function commandFor(event, key) {
  const listed = all("kbd", ui(".help")).find(({ dataset }) => dataset.key === key);
  const command = /** @type {import("./commands.js").Command | undefined} */ (listed?.dataset.command);
  if (event.altKey) {
    if (!key.startsWith("arrow") || event.target instanceof HTMLSelectElement) return;
    return command === "next" ? "nextSlide" : "previousSlide";
  }
  if (key !== "escape" && KEPT.some(([kind, keys]) => keys.test(key) && inFocus()?.matches(kind))) return;
  if (view() === "reading" && /^( |arrow(up|down))/.test(key)) return;
  if (event.shiftKey && key === " ") return "previous";
  return event.shiftKey && command === "undo" ? "redo" : command;
}

/** Acts on the key, and says whether it did. @param {KeyboardEvent} event */
function handle(event) {
  // What has just been hidden keeps the focus until the browser next draws, and would swallow the key.
  if (inFocus()?.checkVisibility?.({ visibilityProperty: true }) === false) inFocus()?.blur();
  // On a Greek or Cyrillic keyboard, go by the key's position.
  const key = (event.key > "\u036f" ? event.code.slice(3) : (event.key ?? "")).toLowerCase();
  const dialog = /** @type {HTMLDialogElement | null} */ (ui("dialog[open]"));
  // A clicker sends these two, and they work wherever the focus is.
  if (key === "pagedown" || key === "pageup") {
    const forward = key === "pagedown";
    dialog?.close();
    if (view() === "reading") scrollBy(0, innerHeight * (forward ? 0.85 : -0.85));
    else commands[forward ? "next" : "previous"]();
    return true;
  }
  if (dialog) {
    if (key === "?" && !hit(event, TEXT_FIELDS)) dialog.close();
    return false;
  }
  const focused = key === "escape" && hit(event, "main :focus:not(.slide-body)");
  if (focused) {
    focused.blur();
    return true;
  }
  if (view() === "overview" && overviewKey(event)) return true;
  if (view() === "overview" && inFocus()?.matches(TEXT_FIELDS) && key !== "escape") return false;
  if (!event.altKey && tabKey(event)) return true;
  const command = commandFor(event, key);
  if (command) commands[command]();
  return !!command;
}

/** @param {KeyboardEvent} event */
const isBrowsers = (event) => event.ctrlKey || event.metaKey || event.isComposing || view() === "print";

/**
 * Page turns wait until the function that this gives is called: until the deck has loaded, and the presenter's
 * window has heard where the lecture is.
 */
export function holdKeys() {
  /** @type {KeyboardEvent[]} */
  const held = [];
  const hold = (/** @type {KeyboardEvent} */ event) => {
    const turnsPage =
      /^Page/.test(event.key) || (/^(Arrow| $)/.test(event.key) && event.target === document.body);
    if (!turnsPage || isBrowsers(event)) return;
    event.preventDefault();
    held.push(event);
  };
  addEventListener("keydown", hold);
  return () => {
    removeEventListener("keydown", hold);
    held.splice(0).forEach(handle);
  };
}

export function startKeys() {
  // An embedded page that has the focus hands over the clicker's keys: see framed.html.
  on(window, "message", ({ data }) => {
    if (data === "next" || data === "previous") commands[/** @type {"next" | "previous"} */ (data)]();
  });
  on(window, "keydown", (event) => {
    if (!isBrowsers(event) && !event.defaultPrevented && handle(event)) event.preventDefault();
  });
}
