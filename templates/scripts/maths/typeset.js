// Runs beside KaTeX in the V8 that the build embeds. It is never part of a page.

import { markBreaks } from "./breaks.js";

/** @type {any} */
const scope = globalThis;

const { Anchor, Span, SymbolNode } = scope.katex.__domTree;

// KaTeX spaces atoms by these classes while it builds a formula; no style rule reads them afterwards.
const SPENT_CLASSES = new Set("mord mbin mrel mop mopen mclose mpunct minner mtight".split(" "));
// Style rules count the levels of spans in most boxes, but not in these, nor in a span without a class.
const PLAIN_ROW = /^(?:$|katex-base|katex-sizing|small-script|text$)/;
/** @type {Record<string, string>} */
const ESCAPES = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };
/** @type {Map<string, string>} */
const declarations = new Map();

/** @param {string} text */
function escaped(text) {
  return /[&<>"]/.test(text) ? text.replace(/[&<>"]/g, (mark) => ESCAPES[mark]) : text;
}

/**
 * One CSS declaration after a semicolon, with a length cut to a thousandth of an em.
 * @param {string} property
 * @param {string} value
 */
function declaration(property, value) {
  let text = declarations.get(property + value);
  if (text === undefined) {
    const isLength = /^-?[\d.]+em$/.test(value);
    const short = isLength
      ? `${+Number.parseFloat(value).toFixed(3)}em`.replace(/\b0\./, ".")
      : escaped(value);
    text =
      property === "marginLeft" && short === "0em"
        ? ""
        : `;${property.replace(/[A-Z]/g, "-$&").toLowerCase()}:${short}`;
    declarations.set(property + value, text);
  }
  return text;
}

/**
 * What the node's own `toMarkup` writes, less all that has no effect on the picture.
 * @param {any} node
 * @param {string} parent the parent's classes; "row" for a row of a vertical list
 * @returns {string}
 */
function markup(node, parent) {
  const isSymbol = node instanceof SymbolNode;
  if (!isSymbol && !(node instanceof Span || node instanceof Anchor)) {
    // A fragment has classes but no element. The rest is MathML or SVG.
    const isFragment = node.hasClass && node.children;
    return isFragment
      ? node.children.map((/** @type {any} */ child) => markup(child, parent)).join("")
      : node.toMarkup();
  }
  let classes = "";
  for (const name of node.classes)
    if (name && !SPENT_CLASSES.has(name)) classes += classes ? ` ${name}` : name;
  // theme/maths.css stands in for these.
  if (classes === "pstrut" || classes === "vlist-s") return "";
  if (classes === "katex-sizing reset-size6 size3") classes = "small-script";
  // A margin works as well on an inline span.
  if (classes === "mspace" && node.style.marginRight && !node.children.length) classes = "";
  let style = isSymbol && node.italic > 0 ? declaration("marginRight", `${node.italic.toFixed(4)}em`) : "";
  for (const property in node.style)
    if (node.style[property]) style += declaration(property, node.style[property]);
  const strut = classes === "vlist" && node.children[0]?.children[0]?.style.height;
  if (strut && strut !== "3em") style += declaration("--p", strut);
  let attributes = (classes && ` class="${escaped(classes)}"`) + (style && ` style="${style.slice(1)}"`);
  let content = isSymbol ? escaped(node.text) : "";
  if (!isSymbol) {
    for (const name in node.attributes) attributes += ` ${escaped(name)}="${escaped(node.attributes[name])}"`;
    for (const child of node.children) content += markup(child, parent === "vlist" ? "row" : classes);
  }
  const tag = node instanceof Anchor ? "a" : "span";
  return !attributes && PLAIN_ROW.test(parent) ? content : `<${tag}${attributes}>${content}</${tag}>`;
}

/**
 * KaTeX prints what it does not trust in red and carries on, so say why instead.
 * @param {{command: string, protocol?: string}} use
 */
function trust({ command, protocol }) {
  if (command === "\\includegraphics") throw new Error("\\includegraphics does not work in a formula");
  if (protocol && !["http", "https", "mailto", "_relative"].includes(protocol)) {
    throw new Error(`${command} cannot link to a ${protocol}: address`);
  }
  return true;
}

/**
 * @param {string} formula TeX, after "D" for display or "I" for inline
 * @returns {string} HTML, or "!", the position of the mistake, ":" and a message
 */
function typeset(formula) {
  try {
    const options = {
      displayMode: formula[0] === "D",
      strict: false,
      trust,
      maxSize: 200,
      maxExpand: 100000,
    };
    const tree = scope.katex.__renderToDomTree(formula.slice(1), options);
    markBreaks((options.displayMode ? tree.children[0] : tree).children.at(-1), options.displayMode);
    return markup(tree, "");
  } catch (/** @type {any} */ error) {
    if (error instanceof RangeError) return "!0:its groups are nested too deeply";
    return `!${error.position ?? 0}:${error.rawMessage ?? error.message}`;
  }
}

scope.typesetAll = (/** @type {string[]} */ formulas) => formulas.map(typeset).join("\0");
// KaTeX reports characters that it has no metrics for; the page's own fonts draw them.
scope.console = { warn() {}, log() {}, error() {} };
