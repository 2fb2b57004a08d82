/** What is wrong with a figure's text as it is drawn now. Judged on ink, since line boxes overlap harmlessly. */

import { glyphsOf, isShown, meet } from "./glyphs.js";

/** @typedef {{kind: "clipped" | "overlap" | "tiny", texts: string[], size?: number}} Fault */

// Both in the chart's own pixels. A glyph's box is a little larger than its ink.
const SLACK_PX = 1;
const SMALLEST_PX = 8;
const MOST_FAULTS = 20;

/** @param {DOMRect} box @param {DOMMatrix} matrix @param {number} inset */
function cornersOf({ left, top, right, bottom, width, height }, matrix, inset = 0) {
  const [across, down] = [Math.min(inset, width / 2.1), Math.min(inset, height / 2.1)];
  return [
    [left + across, top + down],
    [right - across, top + down],
    [right - across, bottom - down],
    [left + across, bottom - down],
  ].map(([x, y]) => new DOMPoint(x, y).matrixTransform(matrix));
}

/** Two convex shapes are apart if an edge of either parts them. @param {DOMPoint[]} a @param {DOMPoint[]} b */
function collide(a, b) {
  return [a, b].every((shape) =>
    [0, 1].every((edge) => {
      const [dx, dy] = [shape[edge + 1].x - shape[edge].x, shape[edge + 1].y - shape[edge].y];
      const [p, q] = [a, b].map((points) => points.map(({ x, y }) => x * dy - y * dx));
      return Math.max(...p) > Math.min(...q) && Math.max(...q) > Math.min(...p);
    }),
  );
}

/** @param {DOMRect} outer @param {DOMRect} inner */
const holds = (outer, inner) =>
  outer.left <= inner.left &&
  inner.right <= outer.right &&
  outer.top <= inner.top &&
  inner.bottom <= outer.bottom;

/** @param {DOMPoint[]} corners */
const boundsOf = (corners) => new DOMQuad(...corners).getBounds();

/** @param {SVGGraphicsElement} element */
const toScreen = (element) => DOMMatrix.fromMatrix(element.getScreenCTM() ?? undefined);

/** The part of the screen through which an <svg> shows its content. @param {SVGSVGElement} svg */
function windowOf(svg) {
  const view = svg.viewBox.baseVal;
  const { width, height } = view.width
    ? view
    : { width: svg.width.baseVal.value, height: svg.height.baseVal.value };
  return boundsOf(cornersOf(new DOMRect(view.x, view.y, width, height), toScreen(svg)));
}

class Label {
  /** @type {DOMPoint[][] | undefined} */
  #ink;

  /** @param {SVGTextElement} element */
  constructor(element) {
    this.element = element;
    this.text = (element.textContent ?? "").replace(/\s+/g, " ").trim();
    this.box = element.getBoundingClientRect();
  }

  /** The corners of each glyph. Slow, so it is asked only when the line box is in doubt. */
  get ink() {
    const matrix = toScreen(this.element);
    this.#ink ??= glyphsOf(this.element)
      .filter(({ style }) => !(style.fill === "none" || style.fillOpacity === "0") || style.stroke !== "none")
      .map(({ ink }) => cornersOf(ink, matrix, SLACK_PX / 2));
    return this.#ink;
  }

  /** @param {SVGSVGElement} figure @param {(svg: SVGSVGElement) => DOMRect} windowFor */
  isClipped(figure, windowFor) {
    for (let svg = this.element.ownerSVGElement; svg; svg = svg === figure ? null : svg.ownerSVGElement) {
      const window = windowFor(svg);
      if (holds(window, this.box) || (svg !== figure && getComputedStyle(svg).overflow === "visible"))
        continue;
      const boxes = this.ink.map(boundsOf);
      // Like any mark, a label that lies wholly beyond a panel's domain is simply not drawn.
      if (svg !== figure && !boxes.some((box) => meet(window, box))) return false;
      if (!boxes.every((box) => holds(window, box))) return true;
    }
    return false;
  }

  /** @param {Label} other */
  overlaps(other) {
    if (!meet(this.box, other.box)) return false;
    // R sets an accent as a text of its own.
    if ([this, other].some(({ text }) => /^[\p{Sk}~⋅°]$/u.test(text))) return false;
    // The same words twice in one place are a halo or a shadow.
    const offset = Math.hypot(this.box.x - other.box.x, this.box.y - other.box.y);
    if (this.text === other.text && offset < Math.min(this.box.width, this.box.height) / 8) return false;
    const near = (/** @type {Label} */ label, /** @type {DOMRect} */ box) =>
      label.ink.filter((glyph) => meet(boundsOf(glyph), box));
    const theirs = near(other, this.box);
    return near(this, other.box).some((glyph) => theirs.some((their) => collide(glyph, their)));
  }
}

/** @param {SVGSVGElement} figure @returns {Fault[]} */
export function letteringFaults(figure) {
  const labels = [...figure.querySelectorAll("text")]
    .filter(isShown)
    .map((element) => new Label(element))
    .filter(({ text, box }) => text && box.width);
  /** @type {Map<SVGSVGElement, DOMRect>} */
  const windows = new Map();
  const windowFor = (/** @type {SVGSVGElement} */ svg) =>
    windows.get(svg) ?? /** @type {DOMRect} */ (windows.set(svg, windowOf(svg)).get(svg));
  const enlarged = Math.max(1, toScreen(figure).a);

  /** @type {Fault[]} */
  const faults = [];
  for (const label of labels) {
    if (label.isClipped(figure, windowFor)) faults.push({ kind: "clipped", texts: [label.text] });
    const size = Number.parseFloat(getComputedStyle(label.element).fontSize);
    if (size * enlarged < SMALLEST_PX) {
      const { a, b } = toScreen(label.element);
      const shown = size * Math.hypot(a, b);
      if (shown < SMALLEST_PX) faults.push({ kind: "tiny", texts: [label.text], size: shown });
    }
  }
  faults.splice(MOST_FAULTS);
  labels.sort((a, b) => a.box.left - b.box.left);
  for (const [index, label] of labels.entries()) {
    for (let next = index + 1; labels[next]?.box.left < label.box.right; next++) {
      if (faults.length >= 2 * MOST_FAULTS) return faults;
      if (label.overlaps(labels[next]))
        faults.push({ kind: "overlap", texts: [label.text, labels[next].text] });
    }
  }
  return faults;
}
