/** Clicks, taps and swipes, and the toolbar that a moving pointer wakes. */

import { commands } from "./commands.js";
import { main, view } from "./core/deck.js";
import { flag, hit, on, setFlag, ui } from "./core/dom.js";

const INTERACTIVE =
  "a, button, input, select, textarea, label, summary, audio, video[controls], form, [contenteditable], [onclick]";
const SWIPE_PX = 50;
const CLICK_PX = 8;
const AWAKE_MS = 2500;

/** Where a gesture that may turn the page began. @type {PointerEvent | undefined} */
let pressed;

/** @param {PointerEvent} event */
function press(event) {
  const onScrollbar = hit(event, ".slide-body[tabindex]") === event.target && event.pointerType === "mouse";
  // A click that only clears a selection is not a page turn, and nor is a second finger.
  const busy = flag("tool") || event.button || !event.isPrimary || onScrollbar || `${getSelection()}`;
  pressed = view() !== "slides" || busy || hit(event, INTERACTIVE) ? undefined : event;
}

/** @param {PointerEvent} event */
function release(event) {
  if (pressed?.pointerId !== event.pointerId) return;
  const [dx, dy] = [event.clientX - pressed.clientX, event.clientY - pressed.clientY];
  pressed = undefined;
  if (Math.hypot(dx, dy) < CLICK_PX) {
    const { left, width } = main.getBoundingClientRect();
    commands[event.clientX < left + width / 4 ? "previous" : "next"]();
  } else if (event.pointerType !== "mouse" && Math.abs(dx) > Math.max(SWIPE_PX, Math.abs(dy))) {
    commands[dx < 0 ? "next" : "previous"]();
  }
}

let sleepTimer = 0;

function wakeToolbar() {
  setFlag("awake", true);
  clearTimeout(sleepTimer);
  sleepTimer = setTimeout(() => setFlag("awake", false), AWAKE_MS);
}

export function startPointer() {
  // The last press may have ended elsewhere, and a handle or a plot keeps this one to itself.
  on(main, "pointerdown", () => (pressed = undefined), true);
  on(main, "pointerdown", press);
  on(main, "pointerup", release);
  // Quick clicks through the steps would otherwise select words.
  on(main, "mousedown", (event) => pressed && event.detail > 1 && event.preventDefault());
  on(window, "pointermove", (event) => event.buttons || wakeToolbar());
  on(window, "pointerup", (event) => event.pointerType === "mouse" || wakeToolbar());
  on(ui(".blackout"), "click", commands.blackout);
  on(window, "click", (event) => {
    const action = hit(event, ".player [data-action]")?.dataset.action;
    if (action) commands[/** @type {import("./commands.js").Command} */ (action)]();
    // After a click, Space should turn the page and not press the button again.
    if (event.detail) hit(event, "button, [type=checkbox]")?.blur();
  });
}
