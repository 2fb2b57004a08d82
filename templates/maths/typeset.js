// Runs beside KaTeX in the V8 that the build embeds. It is never part of a page.

/** @type {any} */
const scope = globalThis;

// KaTeX spaces atoms by these classes while it builds a formula; no style rule reads them afterwards.
const SPENT_CLASSES = / class="(?:m(?:ord|bin|rel|open|close|punct|inner|tight|op)(?: |(?=")))+("?)/g;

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
    /** @type {string} */
    const html = scope.katex.renderToString(formula.slice(1), options);
    return html
      .replace(SPENT_CLASSES, (_, closed) => (closed ? "" : ' class="'))
      .replace(/(?: mtight|(?:;margin-left:0em)?;)(?="[> ])(?<!&[#\w]+;)/g, "");
  } catch (/** @type {any} */ error) {
    if (error instanceof RangeError) return "!0:its groups are nested too deeply";
    return `!${error.position ?? 0}:${error.rawMessage ?? error.message}`;
  }
}

scope.typesetAll = (/** @type {string[]} */ formulas) => formulas.map(typeset).join("\0");
// KaTeX reports characters that it has no metrics for; the page's own fonts draw them.
scope.console = { warn() {}, log() {}, error() {} };
