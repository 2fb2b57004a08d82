/** Lets a pointer or the arrow keys move a chart's handles, which write to the store as sliders do. */

import { distance, least, searcher } from "./nearest.js";
import { setStop, setStops, stopOf } from "./store.js";

/**
 * @typedef {import("./controls.js").Control} Control
 * @typedef {import("./nearest.js").Point} Point
 * @typedef {(name: string) => string | null | undefined} Attributes Of a handle in the page, or of its tree.
 */

/**
 * @typedef {object} Placed What handles need of the figure that they are in.
 * @property {Control[]} controls In the order of a state.
 * @property {(part: string) => (state: number[]) => Attributes[]} hold Stills the axes, and gives a chart's handles at any state.
 * @property {() => void} release
 */

const HANDLE = "[data-drag]";
/** Which of a handle's two sliders a key moves, and which way. @type {Record<string, number[]>} */
const KEYS = {
  ArrowRight: [0, 1],
  ArrowLeft: [0, -1],
  ArrowUp: [1, 1],
  ArrowDown: [1, -1],
  End: [0, Infinity],
  Home: [0, -Infinity],
};
const STOPS_WITH_SHIFT = 10;
/** A point that lies on a rule is taken before it. */
const RULE_HANDICAP_PX = 12;

/** @param {Element} handle @returns {Attributes} */
const attributesOf = (handle) => (name) => handle.getAttribute(name);

/** @param {Attributes} read */
const axesOf = (read) => ["x", "y"].filter((axis) => read(`data-mark-${axis}`));

/** @param {Attributes} read @param {"mark" | "grip"} what @returns {Point} */
const pointOf = (read, what) => axesOf(read).map((axis) => Number(read(`data-${what}-${axis}`)));

/** Names that outlast a redrawing, which may replace the elements. @param {Attributes[]} handles */
function keysOf(handles) {
  const kinds = handles.map((read) => `${read("data-drag")} ${axesOf(read)}`);
  return kinds.map((kind, i) => kind + kinds.slice(0, i).filter((other) => other === kind).length);
}

/** A control's label, with each formula in it read once. @param {Control} control */
function labelOf({ input, name }) {
  const label = /** @type {Element | undefined} */ (input.labels?.[0]?.cloneNode(true));
  for (const double of label?.querySelectorAll("annotation, [aria-hidden]") ?? []) double.remove();
  return input.getAttribute("aria-label") || label?.textContent || name;
}

export class Handles {
  /** @type {Map<string, SVGElement>} */
  #elements = new Map();
  /** @type {{pointer: number, key: string, follow: (event: PointerEvent) => void} | undefined} */
  #drag;
  /** The click that ends a drag goes to the chart, and is no click on it. */
  #tookPress = false;
  /** The slide's pixels to one of the chart's. */
  #magnified = 1;

  /** @param {SVGSVGElement} svg @param {Placed} figure */
  constructor(svg, figure) {
    this.svg = svg;
    this.figure = figure;
    this.labels = new Map(figure.controls.map((control) => [control, labelOf(control)]));
    svg.addEventListener("pointerdown", (event) => this.#press(event));
    svg.addEventListener("pointermove", (event) => this.#dragOf(event)?.follow(event));
    for (const type of /** @type {const} */ (["pointerup", "pointercancel", "lostpointercapture"]))
      svg.addEventListener(type, (event) => this.#release(event));
    // Browsers heed `touch-action` only on the outermost SVG element, where it would stop all scrolling.
    svg.addEventListener("touchstart", (event) => this.#drag && event.preventDefault(), { passive: false });
    svg.addEventListener("click", (event) => this.#tookPress && event.stopPropagation());
    svg.addEventListener("keydown", (event) => this.#key(event));
    new ResizeObserver(([{ contentRect }]) => {
      this.#magnified = this.#scaleIn(contentRect) || this.#magnified;
      this.#describe();
    }).observe(svg);
  }

  /** Keeps the focus on a handle, and its description true, while the chart is redrawn. @param {() => void} draw */
  redraw(draw) {
    const focused = this.#keyOf(document.activeElement);
    draw();
    const elements = /** @type {SVGElement[]} */ ([...this.svg.querySelectorAll(HANDLE)]);
    this.#elements = new Map(keysOf(elements.map(attributesOf)).map((key, i) => [key, elements[i]]));
    this.#describe();
    this.#elements.get(focused)?.focus({ preventScroll: true });
  }

  #describe() {
    // What is inside an image is hidden from screen readers.
    if (this.#elements.size) this.svg.setAttribute("role", "group");
    for (const [key, handle] of this.#elements) {
      const sliders = this.#slidersOf(handle);
      const [first, second] = sliders;
      const value = (/** @type {Control} */ slider) =>
        `${second ? `${this.labels.get(slider)} ` : ""}${slider.readout(stopOf(slider))}`;
      const attributes = {
        role: "slider",
        tabindex: "0",
        style: `--magnified:${this.#magnified}`,
        "aria-label": sliders.map((slider) => this.labels.get(slider)).join(", "),
        "aria-valuemin": first.valueAt(0),
        "aria-valuemax": first.valueAt(first.size - 1),
        "aria-valuenow": first.valueAt(stopOf(first)),
        "aria-valuetext": sliders.map(value).join(", "),
      };
      for (const [name, text] of Object.entries(attributes))
        if (handle.getAttribute(name) !== text) handle.setAttribute(name, text);
      handle.toggleAttribute("data-held", key === this.#drag?.key);
    }
  }

  /** @param {unknown} element */
  #keyOf(element) {
    return [...this.#elements].find(([, handle]) => handle === element)?.[0] ?? "";
  }

  /** @param {SVGElement} handle */
  #slidersOf({ dataset: { drag = "" } }) {
    return drag.split(" ").flatMap((name) => this.figure.controls.filter((control) => control.name === name));
  }

  /** @param {DOMRectReadOnly} room */
  #scaleIn(room) {
    const { width, height } = this.svg.viewBox.baseVal;
    return Math.min(room.width / width, room.height / height);
  }

  /** Not by `getScreenCTM`, which in some browsers overlooks the slide's scale. @param {PointerEvent} event @param {Attributes} handle */
  #pointer({ clientX, clientY }, handle) {
    const room = this.svg.getBoundingClientRect();
    const { width, height } = this.svg.viewBox.baseVal;
    const scale = this.#scaleIn(room);
    const x = (clientX - room.left - room.width / 2) / scale + width / 2;
    const y = (clientY - room.top - room.height / 2) / scale + height / 2;
    return axesOf(handle).map((axis) => (axis === "x" ? x : y));
  }

  /** Holds the axes, and gives the search for a drag of this handle. @param {string} key @param {Control[]} sliders */
  #searchFor(key, sliders) {
    const { controls } = this.figure;
    const handlesAt = this.figure.hold(this.svg.dataset.part ?? "");
    return searcher(
      sliders.map(({ size }) => size),
      (stops) => {
        const handles = handlesAt(controls.map((each) => stops[sliders.indexOf(each)] ?? stopOf(each)));
        const read = handles[keysOf(handles).indexOf(key)];
        return read && pointOf(read, "mark");
      },
    );
  }

  /** Of the handles whose targets overlap at the pointer, the nearest. @param {PointerEvent} event */
  #taken(event) {
    const under = [/** @type {Element} */ (event.target), ...document.elementsFromPoint(event.x, event.y)];
    const handles = [...this.#elements.values()].filter((handle) =>
      under.some((hit) => handle.contains(hit)),
    );
    if (!handles.length) return;
    return least(handles, (handle) => {
      const read = attributesOf(handle);
      const grip = pointOf(read, "grip");
      return distance(grip, this.#pointer(event, read)) + (grip.length > 1 ? 0 : RULE_HANDICAP_PX);
    });
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const handle = event.button ? undefined : this.#taken(event);
    this.#tookPress = Boolean(handle ?? this.#drag);
    if (!this.#tookPress) return;
    // The player would take it for a page turn, and the browser for the start of a selection.
    event.stopPropagation();
    event.preventDefault();
    if (!handle || this.#drag) return;
    const key = this.#keyOf(handle);
    const sliders = this.#slidersOf(handle);
    // A copy, since a redrawing may give the element to another handle.
    const taken = attributesOf(/** @type {Element} */ (handle.cloneNode()));
    const [start, grip] = [this.#pointer(event, taken), pointOf(taken, "grip")];
    handle.focus({ preventScroll: true });
    const nearest = this.#searchFor(key, sliders);
    const follow = (/** @type {PointerEvent} */ move) => {
      // The mark keeps its offset from the pointer, so that taking it moves nothing.
      const target = this.#pointer(move, taken).map((value, i) => value - start[i] + grip[i]);
      const stops = nearest(sliders.map(stopOf), target);
      setStops(
        sliders.map((slider, i) => [slider, stops[i]]),
        "hand",
      );
    };
    this.#drag = { pointer: event.pointerId, key, follow };
    this.#describe();
    this.svg.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  #dragOf(event) {
    return this.#drag?.pointer === event.pointerId ? this.#drag : undefined;
  }

  /** @param {PointerEvent} event */
  #release(event) {
    // A touch is first captured by what it lands on, which then loses it to the chart.
    if (!this.#dragOf(event) || (event.type === "lostpointercapture" && event.target !== this.svg)) return;
    this.#drag = undefined;
    this.figure.release();
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const key = this.#keyOf(event.target);
    const handle = this.#elements.get(key);
    if (!handle || !KEYS[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const [which, direction] = KEYS[event.key];
    const sliders = this.#slidersOf(handle);
    const slider = sliders[which] ?? sliders[0];
    const from = stopOf(slider);
    setStop(slider, from + direction * (event.shiftKey ? STOPS_WITH_SHIFT : 1), "hand");
    if (this.#elements.has(key)) return;
    // Where the mark is not drawn, nothing would be left to bring it back with.
    setStop(slider, from, "hand");
    this.#elements.get(key)?.focus({ preventScroll: true });
  }
}
