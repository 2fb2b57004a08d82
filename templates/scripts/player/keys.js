/** Decides whose a key press is: the focused element's, the browser's or the player's. */

import { commands } from "./commands.js";
import { view } from "./core/deck.js";
import { all, hit, inFocus, on, ui } from "./core/dom.js";
import { tabKey } from "./slide/tabs.js";
import { overviewKey } from "./views/overview.js";

const TEXT_FIELDS = "input:not([type=range], [type=checkbox], [type=radio]), textarea, [contenteditable]";

/** The keys that each kind of focused element keeps for itself. @type {[string, RegExp][]} */
const KEPT = [
  [TEXT_FIELDS, /./],
  ["[type=range], [type=radio]", /^(arrow|home|end)/],
  ["select, video, audio", /^(arrow|home|end| )/],
  ["button, summary, [type=checkbox]", /^ /],
  [".slide-body[tabindex]:focus-visible, .speaker-notes:focus-visible", /^arrow(up|down)/],
  [":is(pre, table, .math-display)[tabindex]", /^arrow(left|right)/],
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
  return key === " " && event.shiftKey ? "previous" : command;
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

export function startKeys() {
  // An embedded page that has the focus hands over the clicker's keys: see framed.html.
  on(window, "message", ({ data }) => {
    if (data === "next" || data === "previous") commands[/** @type {"next" | "previous"} */ (data)]();
  });
  on(window, "keydown", (event) => {
    const browsers = event.ctrlKey || event.metaKey || event.isComposing || view() === "print";
    if (!browsers && !event.defaultPrevented && handle(event)) event.preventDefault();
  });
}
