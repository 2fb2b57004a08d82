/** A figure's form: value read-outs, play buttons and reset. */

const SECONDS_TO_PLAY = 8;
const MOST_SECONDS_A_STOP = 0.7;

/** @param {Element} input */
const announce = (input) => input.dispatchEvent(new Event("input", { bubbles: true }));

/** @param {HTMLInputElement} slider */
export const stopOf = (slider, value = slider.value) => Math.round((+value - +slider.min) / +slider.step);

/** @param {HTMLInputElement} slider */
function showValue(slider) {
  const output = slider.previousElementSibling;
  if (slider.type !== "range" || !output) return;
  const decimals = Math.max(...[slider.min, slider.step].map((text) => text.split(".")[1]?.length ?? 0));
  const listed = slider.dataset.readouts?.split(" ")[+slider.value];
  if (listed) slider.ariaValueText = listed;
  output.textContent = listed ?? (+slider.value).toFixed(decimals).replace("-", "−");
}

/** @param {HTMLFormElement} form */
export function stopPlaying(form) {
  for (const button of form.querySelectorAll(".play")) button.ariaPressed = "false";
}

/** Run the slider before `button` to its end, from its start if it is there already. @param {Element} button */
function play(button) {
  const slider = /** @type {HTMLInputElement} */ (button.previousElementSibling);
  const last = stopOf(slider, slider.max);
  const first = stopOf(slider) % last;
  const perStop = 1000 * Math.min(SECONDS_TO_PLAY / last, MOST_SECONDS_A_STOP);
  const start = performance.now();
  button.ariaPressed = "true";
  const advance = () => {
    if (button.ariaPressed !== "true") return;
    const stop = Math.min(last, first + Math.floor((performance.now() - start) / perStop));
    if (stop !== stopOf(slider)) {
      slider.valueAsNumber = +slider.min + stop * +slider.step;
      announce(slider);
    }
    if (stop < last) requestAnimationFrame(advance);
    else button.ariaPressed = "false";
  };
  advance();
}

/** @param {HTMLFormElement} form */
export function wireControls(form) {
  form.querySelectorAll("input").forEach(showValue);
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", (event) => {
    if (event.isTrusted) stopPlaying(form);
    showValue(/** @type {HTMLInputElement} */ (event.target));
  });
  form.addEventListener("click", (event) => {
    const button = /** @type {Element} */ (event.target).closest("button");
    if (!button) return;
    const playing = button.ariaPressed === "true";
    stopPlaying(form);
    if (button.type === "reset") {
      // The browser's own reset comes after this event, and tells no input.
      event.preventDefault();
      HTMLFormElement.prototype.reset.call(form);
      form.querySelectorAll("input,select").forEach(announce);
    } else if (!playing) play(button);
  });
}
