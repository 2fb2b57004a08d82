/** The kinds of control. Each is a native input with a finite row of stops, numbered from 0. */

/** @typedef {Slider | Select | Toggle} Control */

/** @template {HTMLInputElement | HTMLSelectElement} Input */
class NativeControl {
  /** @param {Input} input */
  constructor(input) {
    this.input = input;
    /** The figure's parameter. */
    this.name = input.name;
  }
}

/** @extends {NativeControl<HTMLInputElement>} */
export class Slider extends NativeControl {
  #min = +this.input.min;
  #step = +this.input.step;
  #decimals = Math.max(...[this.input.min, this.input.step].map((text) => text.split(".")[1]?.length ?? 0));
  /** A slider over a list or a log scale has positions for values, and these to show. */
  #listed = this.input.dataset.readouts?.split(" ");

  output =
    this.input.previousElementSibling instanceof HTMLOutputElement ? this.input.previousElementSibling : null;
  size = this.#nearest(+this.input.max) + 1;
  defaultStop = this.#nearest(+this.input.defaultValue);

  /** @param {number} value */
  #nearest(value) {
    return Math.round((value - this.#min) / this.#step);
  }

  /** @param {number} stop */
  #fixed(stop) {
    // The first rounding keeps a tiny negative error at zero from printing as "-0.0".
    return (+(this.#min + stop * this.#step).toFixed(this.#decimals)).toFixed(this.#decimals);
  }

  /** The stop that the input is at. */
  read() {
    return this.#nearest(+this.input.value);
  }

  /** @param {number} stop */
  write(stop) {
    this.input.value = this.valueAt(stop);
  }

  /** As the address and the steps spell it. @param {number} stop */
  valueAt(stop) {
    return `${+this.#fixed(stop)}`;
  }

  /** Undefined for a value that the control cannot hold. @param {string} value */
  stopAt(value) {
    const isNumber = /^-?[\d.]+(e[-+]?\d+)?$/.test(value);
    return isNumber && +value >= this.#min && +value <= +this.input.max ? this.#nearest(+value) : undefined;
  }

  /** As the audience reads it. @param {number} stop */
  readout(stop) {
    return this.#listed?.[stop] ?? this.#fixed(stop).replace("-", "−");
  }

  /** The number that the read-out shows. @param {number} stop */
  numberAt(stop) {
    return +this.readout(stop).replace("−", "-");
  }

  /** The stop whose read-out is closest, or one past an end. @param {number} number */
  stopNear(number) {
    if (!this.#listed) return this.#nearest(number);
    const distances = this.#listed.map((_, stop) => Math.abs(this.numberAt(stop) - number));
    return distances.indexOf(Math.min(...distances));
  }
}

/** @extends {NativeControl<HTMLSelectElement>} */
export class Select extends NativeControl {
  #options = [...this.input.options];

  size = this.#options.length;
  defaultStop = Math.max(
    0,
    this.#options.findIndex((option) => option.defaultSelected),
  );

  read() {
    return this.input.selectedIndex;
  }

  /** @param {number} stop */
  write(stop) {
    this.input.selectedIndex = stop;
  }

  /** @param {number} stop */
  valueAt(stop) {
    return this.#options[stop].value;
  }

  /** @param {string} value */
  stopAt(value) {
    return this.#options.find((option) => option.value === value)?.index;
  }

  /** @param {number} stop */
  readout(stop) {
    return this.#options[stop].text;
  }
}

/** @extends {NativeControl<HTMLInputElement>} */
class Toggle extends NativeControl {
  size = 2;
  defaultStop = this.input.defaultChecked ? 1 : 0;

  read() {
    return this.input.checked ? 1 : 0;
  }

  /** @param {number} stop */
  write(stop) {
    this.input.checked = stop === 1;
  }

  /** @param {number} stop */
  valueAt(stop) {
    return stop ? "true" : "false";
  }

  /** @param {string} value */
  stopAt(value) {
    return [0, 1].find((stop) => this.valueAt(stop) === value);
  }

  /** @param {number} stop */
  readout(stop) {
    return stop ? "on" : "off";
  }
}

/** The controls that a figure's form holds. @param {HTMLFormElement} form @returns {Control[]} */
export function readControls(form) {
  return [...form.querySelectorAll("[name]")].flatMap(
    /** @returns {Control[]} */ (input) => {
      if (input instanceof HTMLSelectElement) return [new Select(input)];
      if (!(input instanceof HTMLInputElement)) return [];
      if (input.type === "checkbox") return [new Toggle(input)];
      return input.type === "range" ? [new Slider(input)] : [];
    },
  );
}
