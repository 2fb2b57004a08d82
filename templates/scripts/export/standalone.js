/** Copies of the printed slides and figures, as XML that needs nothing from the page. */

import { figuresIn, glyphsOf } from "../check/glyphs.js";
import { all, html, one } from "../player/core/dom.js";

const SVG = "http://www.w3.org/2000/svg";

/** @param {Element} root */
function serialise(root) {
  for (const element of [root, ...root.querySelectorAll("*")]) {
    for (const { name, namespaceURI } of [...element.attributes]) {
      // HTML allows names that XML does not, and handlers belong to the page's scripts.
      if (/^(on|xmlns)/.test(name) || !(namespaceURI || /^[a-zA-Z_][\w.-]*$/.test(name)))
        element.removeAttribute(name);
    }
  }
  for (const script of root.querySelectorAll("script")) script.remove();
  return new XMLSerializer().serializeToString(root);
}

/** What a script has drawn, and pictures that the page keeps in a style rule. @param {Element} slide @param {Element} copy */
function inlinePictures(slide, copy) {
  const pictures = 'canvas, [src*="#shared-"], [style*="#shared-"]';
  const copies = all(pictures, copy);
  for (const [index, picture] of all(pictures, slide).entries()) {
    const { content, backgroundImage, width, height } = getComputedStyle(picture);
    if (picture instanceof HTMLCanvasElement) {
      const image = Object.assign(new Image(), {
        src: picture.toDataURL(),
        className: picture.className,
        alt: "",
      });
      image.style.cssText = `${picture.style.cssText};width:${width};height:${height};object-fit:fill`;
      copies[index].replaceWith(image);
    } else if (picture instanceof HTMLImageElement) copies[index].setAttribute("src", content.slice(5, -2));
    else copies[index].style.backgroundImage = backgroundImage;
  }
}

/** The slide inside boxless copies of the page's elements, so that every style rule still matches. @param {HTMLElement} frame */
function slideOf(frame) {
  const slide = one(".slide", frame);
  const copy = /** @type {SVGElement} */ (/** @type {Node} */ (slide.cloneNode(true)));
  inlinePictures(slide, copy);
  const holder = one("foreignObject", copy);
  let content = document.createElement("div");
  Object.assign(content, { className: "slide", id: slide.id });
  content.append(...holder.childNodes);
  content.style.display = "contents";
  for (let outer = slide.parentElement; outer; outer = outer.parentElement) {
    const shell = /** @type {HTMLDivElement} */ (outer.cloneNode());
    shell.style.display = "contents";
    shell.append(content);
    content = shell;
  }
  holder.append(content);
  const title = document.createElementNS(SVG, "title");
  title.textContent = slide.getAttribute("aria-label");
  copy.prepend(title);
  copy.removeAttribute("aria-current");
  copy.removeAttribute("id");
  copy.setAttribute("lang", html.lang);
  return serialise(copy);
}

/** @param {SVGSVGElement} figure */
function figureOf(figure) {
  const copy = /** @type {SVGSVGElement} */ (figure.cloneNode(true));
  for (const name of ["tables", "placement", "part", "ready"]) delete copy.dataset[name];
  // Or the browser may round each advance to the screen's pixels.
  figure.style.textRendering = "geometricPrecision";
  const texts = [...figure.querySelectorAll("text")].map((text) =>
    glyphsOf(text).map(({ text, x, y, angle, style }) => ({
      text,
      x,
      y,
      angle,
      size: Number.parseFloat(style.fontSize),
      family: style.fontFamily,
      bold: +style.fontWeight > 500,
      italic: style.fontStyle !== "normal",
      fill: style.fill,
      opacity: style.fillOpacity,
    })),
  );
  return { name: figure.dataset.figure ?? "", svg: serialise(copy), texts };
}

export const styleSheets = () => all("style").map((style) => style.textContent);

/** @type {HTMLElement[] | undefined} */
let frames;

/** @param {[number, number]} range */
export function standalonePages([from, to]) {
  frames ??= all("main .slide-frame");
  return frames.slice(from, to).map((frame) => ({
    id: one(".slide", frame).id,
    svg: slideOf(frame),
    figures: figuresIn(frame).map(figureOf),
  }));
}
