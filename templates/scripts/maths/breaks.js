// Where a formula may break on a narrow screen.

const { Span } = /** @type {any} */ (globalThis).katex.__domTree;

/** The first characters of an atom, such as the bracket of `)^2` or of `\\bigl(`. @param {any} node @returns {string} */
const leadingText = (node) => node.text ?? (node.children?.length ? leadingText(node.children[0]) : "");

/** How many brackets an atom opens, or less than zero if it closes some. @param {any} atom */
function bracketsOpened(atom) {
  const base = atom.children?.[1]?.hasClass?.("msupsub") ? atom.children[0] : atom;
  const isBig = base.children?.[0]?.hasClass?.("delimsizing");
  if (!isBig && !atom.hasClass("mopen") && !atom.hasClass("mclose")) return 0;
  const text = leadingText(atom);
  // TeX spaces a factorial as it does a closing bracket, and KaTeX joins like neighbours into one atom.
  const count = text ? text.replace(/[!?]/g, "").length : 1;
  if (atom.hasClass("mopen") || /[([{⟨]/.test(text)) return count;
  return atom.hasClass("mclose") || /[)\]}⟩]/.test(text) ? -count : 0;
}

/** @param {any} atom */
const isWideSpace = (atom) => atom.hasClass("mspace") && Number.parseFloat(atom.style.marginRight) >= 1;

/** Cuts one of KaTeX's unbreakable pieces after each `\\quad`. Each part keeps the piece's strut. @param {any} piece */
function cutAtWideSpaces(piece) {
  if (!piece.hasClass("katex-base")) return [piece];
  const [strut, ...atoms] = piece.children;
  const parts = [[strut]];
  for (const atom of atoms) {
    if (!atom.hasClass("mspace") && parts[parts.length - 1].some(isWideSpace)) parts.push([strut]);
    parts[parts.length - 1].push(atom);
  }
  return parts.map((children) => new Span(piece.classes, children));
}

/** Wraps each run of pieces in a span. @param {any[]} pieces @param {string} name @param {(i: number) => boolean} joinsNext */
function group(pieces, name, joinsNext) {
  const runs = [];
  for (const [i, piece] of pieces.entries()) {
    const joins =
      i &&
      joinsNext(i - 1) &&
      ![pieces[i - 1], piece].some((each) => each.hasClass("katex-newline") || each.hasClass("katex-tag"));
    if (joins) runs[runs.length - 1].push(piece);
    else runs.push([piece]);
  }
  return runs.map((run) => (run.length > 1 ? new Span([name], run) : run[0]));
}

/**
 * KaTeX lets a line break after any relation or operator. For narrow screens (theme/reading.css), this marks the
 * runs that brackets hold together, and in a display the clauses between wide spaces.
 * @param {any} line @param {boolean} isDisplay
 */
export function markBreaks(line, isDisplay) {
  const pieces = isDisplay ? line.children.flatMap(cutAtWideSpaces) : line.children;
  if (pieces.length < 2) return;
  /** The piece in which each open bracket stands. One that never closes holds nothing. @type {number[]} */
  const open = [];
  const held = pieces.map(() => false);
  for (const [i, piece] of pieces.entries()) {
    for (const count of piece.children.map(bracketsOpened)) {
      for (let n = 0; n < count; n++) open.push(i);
      for (let n = 0; n > count; n--) held.fill(true, open.pop() ?? i, i);
    }
  }
  const runs = group(pieces, "bracketed", (i) => held[i]);
  /** @param {any} run @returns {boolean} */
  const endsClause = (run) =>
    run.hasClass("bracketed") ? endsClause(run.children.at(-1)) : run.children.some(isWideSpace);
  line.children =
    isDisplay && runs.some(endsClause) ? group(runs, "clause", (i) => !endsClause(runs[i])) : runs;
}
