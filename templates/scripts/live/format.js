/** Python's number formats, for the specs that ldk/live/trace/text.py lets through. */

/**
 * JavaScript rounds an exact tie up and Python to even.
 * @param {number} size @param {"toFixed" | "toExponential"} method @param {number} digits
 */
function rounded(size, method, digits) {
  const longer = size[method](digits + 1);
  const tie = /[02468]\.?5(e|$)/.test(longer) && /50{25}(e|$)/.test(size[method](digits + 26));
  const text = tie ? longer.replace(/\.?5(?=e|$)/, "") : size[method](digits);
  return method === "toFixed" && size >= 1e21 ? BigInt(size) + (0).toFixed(digits).slice(1) : text;
}

/** @param {number} size @param {string} type @param {number} digits @returns {string} */
function unsigned(size, type, digits) {
  if (type === "%") return `${unsigned(size * 100, "f", digits)}%`;
  if (!Number.isFinite(size)) return size ? "inf" : "nan";
  if (type === "f") return rounded(size, "toFixed", digits);
  if (type === "e") return rounded(size, "toExponential", digits);
  if (type === "r") {
    const positional = !size || (size >= 1e-4 && size < 1e16);
    return positional ? size + (size % 1 ? "" : ".0") : size.toExponential();
  }
  const places = Math.max(digits - 1, 0);
  const text = unsigned(size, "e", places);
  const exponent = +text.split("e")[1];
  const general = exponent < -4 || exponent > places ? text : unsigned(size, "f", places - exponent);
  return general.replace(/(\.\d*[1-9])0+(?=e|$)|\.0+(?=e|$)/, "$1");
}

/** Type `r` stands for a float's `repr`. @param {number} value @param {string} spec */
export function format(value, spec) {
  const [, plus, unsignedZero, zeros, comma, digits = 6, type] =
    /^([+ ]?)(z?)(\d*)(,?)(?:\.(\d+))?(.)/.exec(spec) ?? [];
  let text = unsigned(Math.abs(value), type, +digits).replace(/(e.)(\d)$/, "$10$2");
  const negative = unsignedZero ? value < 0 && /[1-9n]/.test(text) : value < 0 || 1 / value < 0;
  const sign = negative ? "-" : plus;
  if (comma) text = text.replace(/^\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ","));
  return sign + text.padStart(+zeros - sign.length, "0");
}
