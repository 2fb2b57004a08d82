/** Python's number formats, for the specs that ldk/live/trace/numpy/text.py lets through. */

/**
 * JavaScript rounds an exact tie up and Python to even.
 * @param {number} size @param {"toFixed" | "toExponential"} method @param {number} digits
 */
function rounded(size, method, digits) {
  // From here on, toFixed would give an exponent.
  if (method === "toFixed" && size >= 1e21) return `${BigInt(size)}${digits ? "." : ""}${"0".repeat(digits)}`;
  const longer = size[method](digits + 1);
  const endsInEvenThenFive = /[02468]\.?5(e|$)/.test(longer);
  const isTie = endsInEvenThenFive && /50{25}(e|$)/.test(size[method](digits + 26));
  return isTie ? longer.replace(/\.?5(?=e|$)/, "") : size[method](digits);
}

/** @param {number} size @param {string} type @param {number} digits @returns {string} */
function unsigned(size, type, digits) {
  if (type === "%") return `${unsigned(size * 100, "f", digits)}%`;
  if (!Number.isFinite(size)) return Number.isNaN(size) ? "nan" : "inf";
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
  const negative = unsignedZero ? value < 0 && /[1-9n]/.test(text) : value < 0 || Object.is(value, -0);
  const sign = negative ? "-" : plus;
  if (comma) text = text.replace(/^\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ","));
  return sign + text.padStart(+zeros - sign.length, "0");
}
