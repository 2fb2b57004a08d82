/** The form of one placed figure. Its inputs and buttons write to the store, and it shows what is there. */

import { readControls, Slider } from "./controls.js";
import { isPlaying, play, setPlaying } from "./play.js";
import { setStop, setStops, stopOf, watch } from "./store.js";

/** @typedef {import("./controls.js").Control} Control */

export class Panel {
  /** @param {HTMLFormElement} form */
  constructor(form) {
    this.form = form;
    // Not `dataset`, which an input of that name would hide.
    this.figure = form.getAttribute("data-controls") ?? "";
    this.placement = form.getAttribute("data-placement") ?? "";
    this.controls = readControls(form);

    watch(this.controls, (moved, source) => {
      if (source === "hand") this.stopPlaying();
      moved.forEach(show);
    });
    for (const control of this.controls) {
      const follow = () => setStop(control, control.read(), "hand");
      // On the input itself, because a script's event need not bubble.
      control.input.addEventListener("input", follow);
      // It may have been moved while the page was loading.
      follow();
    }
    form.addEventListener("submit", (event) => event.preventDefault());
    form.addEventListener("click", (event) => this.#click(event));
  }

  /** @param {string | undefined} name */
  control(name) {
    return this.controls.find((control) => control.name === name);
  }

  stopPlaying() {
    for (const button of this.form.querySelectorAll(".play")) setPlaying(button, false);
  }

  /** @param {MouseEvent} event */
  #click(event) {
    const button = /** @type {Element} */ (event.target).closest("button");
    if (!button) return;
    const wasPlaying = isPlaying(button);
    const slider = this.control(button.dataset.play);
    this.stopPlaying();
    if (slider && !wasPlaying) play(slider, button);
    if (button.type === "reset") {
      // The browser's own reset would move the inputs and tell nobody.
      event.preventDefault();
      setStops(
        this.controls.map((control) => [control, control.defaultStop]),
        "hand",
      );
    }
  }
}

/** Brings a control's input and read-out in line with the store. @param {Control} control */
function show(control) {
  const { input } = control;
  const stop = stopOf(control);
  if (control instanceof Slider) {
    const output = input.previousElementSibling;
    if (output instanceof HTMLOutputElement) output.textContent = control.readout(stop);
    if (input.hasAttribute("aria-valuetext")) input.setAttribute("aria-valuetext", control.readout(stop));
  }
  if (control.read() === stop) return;
  control.write(stop);
  // An author's own script hears of every move, as it would of a hand's.
  input.dispatchEvent(new Event("input", { bubbles: true }));
}
