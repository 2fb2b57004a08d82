/** Where the browser has put each character of a figure's text, and how far its ink reaches. */

/** @typedef {{text: string, x: number, y: number, angle: number, style: CSSStyleDeclaration, ink: DOMRect}} Glyph */

const MEASURED_PX = 100;
const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
const graphemes = new Intl.Segmenter();

/** @type {Map<string, TextMetrics>} */
const measured = new Map();

/** @param {string} font @param {string} text */
function measure(font, text) {
  let metrics = measured.get(font + text);
  if (!metrics) {
    ruler.font = font;
    metrics = ruler.measureText(text);
    measured.set(font + text, metrics);
  }
  return metrics;
}

/** @param {Element} element @returns {Text[]} */
const piecesOf = (element) =>
  [...element.childNodes].flatMap((node) => {
    if (node instanceof SVGTextContentElement || node instanceof SVGAElement) return piecesOf(node);
    return node instanceof Text ? [node] : [];
  });

/** The glyphs that leave a mark, in the element's own coordinates. @param {SVGTextElement} element */
export function glyphsOf(element) {
  /** @type {Glyph[]} */
  const glyphs = [];
  const count = element.getNumberOfChars();
  const pieces = piecesOf(element);
  const keepsSpaces = count === pieces.reduce((sum, piece) => sum + piece.length, 0);
  let [index, afterSpace] = [0, true];
  for (const piece of pieces) {
    const style = getComputedStyle(piece.parentElement ?? element);
    const font = `${style.fontStyle} ${style.fontWeight} ${MEASURED_PX}px ${style.fontFamily}`;
    const scale = Number.parseFloat(style.fontSize) / MEASURED_PX;
    for (const { segment: text } of graphemes.segment(piece.data)) {
      const isSpace = /^[ \t\r\n]+$/.test(text);
      if (index >= count || (isSpace && afterSpace && !keepsSpaces)) continue;
      afterSpace = isSpace;
      if (text.trim()) {
        const metrics = measure(font, text);
        const angle = element.getRotationOfChar(index);
        let { x, y } = element.getStartPositionOfChar(index);
        if (style.dominantBaseline !== "auto" && !angle) {
          y = element.getExtentOfChar(index).y + metrics.fontBoundingBoxAscent * scale;
        }
        const { actualBoundingBoxLeft: left, actualBoundingBoxAscent: top } = metrics;
        const [width, height] = [
          left + metrics.actualBoundingBoxRight,
          top + metrics.actualBoundingBoxDescent,
        ];
        const ink = new DOMRect(x - left * scale, y - top * scale, width * scale, height * scale);
        glyphs.push({ text, x, y, angle, style, ink });
      }
      index += text.length;
    }
  }
  return glyphs;
}

/** @param {Element} element */
export const isShown = (element) =>
  element.checkVisibility({ opacityProperty: true, visibilityProperty: true });

/** @param {ParentNode} within */
export const figuresIn = (within) =>
  /** @type {SVGSVGElement[]} */ ([...within.querySelectorAll(".figure-chart > svg")]);

/** @param {DOMRect} a @param {DOMRect} b */
export const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
