/** Brings an SVG element in line with a drawn tree, touching only what changed. */

/** @typedef {import("./scene.js").Tree} Tree */

/**
 * @typedef {object} Shown An element and what it was last given, since asking the document is slow.
 * @property {Element} element
 * @property {Tree} drawn
 * @property {Shown[]} parts
 */

// The places in a tree.
const TAG = 0;
const NAMES = 1;
const VALUES = 2;
const CONTENT = 3;

/** A displayed formula has both within its HTML. */
const NAMESPACES = new Map([
  ["svg", "http://www.w3.org/2000/svg"],
  ["math", "http://www.w3.org/1998/Math/MathML"],
]);

/** @param {Element} element @returns {Shown} */
export const shownAs = (element) => ({ element, drawn: ["", [], [], ""], parts: [] });

/** @param {Shown} shown @param {Tree} tree */
export function patch(shown, tree) {
  const { element, drawn } = shown;
  if (drawn === tree) return;
  shown.drawn = tree;
  const names = tree[NAMES];
  const content = tree[CONTENT];
  for (let i = 0; i < names.length; i++) {
    if (drawn[NAMES] !== names || drawn[VALUES][i] !== tree[VALUES][i])
      element.setAttribute(names[i], tree[VALUES][i]);
  }
  if (drawn[CONTENT] === content) return;
  if (typeof content === "string") element.textContent = content;
  else shown.parts = patchChildren(shown, content);
}

/**
 * One join draws one tag with one list of names, so the same list means the same kind of element.
 * @param {Shown} shown @param {Tree[]} trees
 */
function patchChildren({ element, parts }, trees) {
  // The page's own drawing of the default state.
  if (!parts.length) element.replaceChildren();
  /** @type {any} */
  let lastPlaces;
  let next = 0;
  const patched = trees.map((tree, place) => {
    // When an axis loses a tick, it goes at once, so that the elements after it can stay.
    while (parts[next] && parts[next].drawn[NAMES] !== tree[NAMES]) {
      lastPlaces ??= new Map(trees.map((each, i) => [each[NAMES], i]));
      if (lastPlaces.get(parts[next].drawn[NAMES]) > place) break;
      parts[next++].element.remove();
    }
    let part = parts[next];
    if (part?.drawn[NAMES] === tree[NAMES]) next++;
    else {
      const fresh = document.createElementNS(NAMESPACES.get(tree[TAG]) ?? element.namespaceURI, tree[TAG]);
      part = shownAs(element.insertBefore(fresh, part?.element ?? null));
    }
    patch(part, tree);
    return part;
  });
  while (parts[next]) parts[next++].element.remove();
  return patched;
}
