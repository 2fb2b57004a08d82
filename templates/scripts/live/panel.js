/** The form of one placed figure. Its inputs and buttons write to the store, and it shows what is there. */

import { readControls, Slider } from "./controls.js";
import { play } from "./play.js";
import { wireSlider } from "./slider.js";
import { setStop, setStops, stopOf, watch } from "./store.js";

/** @typedef {import("./controls.js").Control} Control */

export class Panel {
  /** The name of the slider that is playing, here or in the other window. */
  playing = "";
  /** Called when `playing` has changed. */
  onPlaying = () => {};
  #halt = () => {};

  /** @param {HTMLFormElement} form */
  constructor(form) {
    this.form = form;
    // Not `dataset`, which an input of that name would hide.
    this.figure = form.getAttribute("data-controls") ?? "";
    this.placement = form.getAttribute("data-placement") ?? "";
    this.controls = readControls(form);

    watch(this.controls, (moved, source) => {
      if (source === "hand" || source === "address") this.setPlaying("");
      moved.forEach(show);
    });
    for (const control of this.controls) {
      const follow = () => setStop(control, control.read(), "hand");
      // On the input itself, because a script's event need not bubble.
      if (control instanceof Slider) wireSlider(control);
      else control.input.addEventListener("input", follow);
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

  /** Presses that slider's button, and halts whatever was running here. @param {string} name "" for none. */
  setPlaying(name) {
    if (name === this.playing) return;
    this.#halt();
    this.playing = name;
    for (const button of this.form.querySelectorAll("[data-play]")) {
      button.setAttribute("aria-pressed", `${button.getAttribute("data-play") === name}`);
    }
    this.onPlaying();
  }

  /** @param {MouseEvent} event */
  #click(event) {
    const button = /** @type {Element} */ (event.target).closest("button");
    if (!button) return;
    const slider = this.control(button.dataset.play);
    const starts = slider && slider.name !== this.playing;
    this.setPlaying(starts ? slider.name : "");
    if (starts) this.#halt = play(slider, () => this.setPlaying(""));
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
    control.output?.replaceChildren(control.readout(stop));
    if (input.hasAttribute("aria-valuetext")) input.setAttribute("aria-valuetext", control.readout(stop));
  }
  if (control.read() === stop) return;
  control.write(stop);
  // An author's own script hears of every move, as it would of a hand's.
  input.dispatchEvent(new Event("input", { bubbles: true }));
}
