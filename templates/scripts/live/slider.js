/** The ways to move a slider beside dragging it: typing, large steps, and − and + for a finger. */

import { setStop, stopOf } from "./store.js";

/** @typedef {import("./controls.js").Slider} Slider */

const DIRECTIONS = new Map([
  ["ArrowLeft", -1],
  ["ArrowDown", -1],
  ["ArrowRight", 1],
  ["ArrowUp", 1],
]);
const DRAG_PX = 8;

/** Ten stops, but fewer on a short slider and a power of ten on a long one. @param {Slider} slider */
function largeStep({ size }) {
  const steps = size - 1;
  return steps < 100 ? Math.min(10, Math.ceil(steps / 4)) : 10 ** (Math.floor(Math.log10(steps)) - 1);
}

/** NaN for anything else. A comma is the decimal point, unless it groups a large slider's thousands. @param {string} text @param {Slider} slider */
function parseNumber(text, slider) {
  const plain = text.replace(/\s/g, "").replace(/[−–]/g, "-");
  const isLarge = [0, slider.size - 1].some((stop) => Math.abs(slider.numberAt(stop)) >= 1000);
  const isGrouped = isLarge && /^[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(plain);
  return plain ? Number(plain.replaceAll(",", isGrouped ? "" : ".")) : Number.NaN;
}

/**
 * Lays a field over the read-out until Enter, Esc or a tap elsewhere.
 * @param {Slider} slider @param {HTMLOutputElement} output @param {HTMLElement} [thenFocus]
 */
function askForNumber(slider, output, thenFocus) {
  const field = document.createElement("input");
  field.className = "typed";
  field.value = slider.readout(stopOf(slider));
  field.enterKeyHint = "done";
  field.setAttribute("aria-label", `Value of ${slider.name}`);
  // A phone's number pad may have no minus.
  if (slider.numberAt(0) >= 0 && slider.numberAt(slider.size - 1) >= 0) field.inputMode = "decimal";
  field.addEventListener(
    "blur",
    () => {
      const number = parseNumber(field.value, slider);
      field.remove();
      if (!Number.isNaN(number)) setStop(slider, slider.stopNear(number), "hand");
    },
    { once: true },
  );
  field.addEventListener("keydown", (event) => {
    // The number counts for this step, and not for the one that the clicker goes to.
    if (event.key.startsWith("Page")) field.blur();
    if (event.key !== "Enter" && event.key !== "Escape") return;
    event.preventDefault();
    if (event.key === "Escape") field.value = "";
    field.blur();
    thenFocus?.focus();
  });
  output.before(field);
  field.focus();
  field.select();
}

/** @param {Slider} slider @param {HTMLOutputElement} output */
function makeTypable(slider, output) {
  output.classList.add("typable");
  output.addEventListener("click", () => askForNumber(slider, output));
  slider.input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    askForNumber(slider, output, slider.input);
  });
}

/** @param {Slider} slider @param {number} by @param {string} label */
function nudgeButton(slider, by, label) {
  const button = document.createElement("button");
  button.type = "button";
  button.className = by < 0 ? "nudge down" : "nudge up";
  button.setAttribute("aria-label", `${label} ${slider.name}`);
  button.addEventListener("click", () => setStop(slider, stopOf(slider) + by, "hand"));
  return button;
}

/**
 * A browser moves a slider as soon as a finger lands on it, even one that goes on to scroll the page.
 * So the move is held back until the finger slides sideways or lifts.
 * @param {Slider} slider
 */
function followInput(slider) {
  const { input } = slider;
  /** @type {{x: number, y: number, stop: number} | undefined} */
  let undecided;
  const accept = () => {
    const stop = undecided?.stop;
    undecided = undefined;
    if (stop !== undefined) setStop(slider, stop, "hand");
  };
  input.addEventListener("input", () => {
    if (!undecided) return setStop(slider, slider.read(), "hand");
    undecided.stop = slider.read();
    slider.write(stopOf(slider));
  });
  input.addEventListener("pointerdown", ({ pointerType, x, y }) => {
    undecided = pointerType === "touch" ? { x, y, stop: stopOf(slider) } : undefined;
  });
  input.addEventListener("pointermove", ({ x, y }) => {
    if (undecided && Math.abs(x - undecided.x) > Math.max(DRAG_PX, Math.abs(y - undecided.y))) accept();
  });
  // Once the page scrolls, the pointer is cancelled and only the touch ends.
  input.addEventListener("pointerup", accept);
  for (const name of ["touchend", "touchcancel"]) {
    input.addEventListener(name, () => {
      undecided = undefined;
    });
  }
}

/** @param {Slider} slider */
export function wireSlider(slider) {
  const { input, output } = slider;
  followInput(slider);
  if (output) makeTypable(slider, output);
  input.addEventListener("keydown", (event) => {
    const direction = DIRECTIONS.get(event.key);
    if (!direction || !event.shiftKey) return;
    event.preventDefault();
    setStop(slider, stopOf(slider) + direction * largeStep(slider), "hand");
  });
  // A copy of a slide has its buttons already.
  if (matchMedia("(any-pointer: coarse)").matches && !input.nextElementSibling?.matches(".nudge")) {
    input.after(nudgeButton(slider, -1, "Decrease"), nudgeButton(slider, 1, "Increase"));
  }
}
