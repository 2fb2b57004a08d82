/** Brings an SVG element in line with a drawn tree, touching only what changed. */

/** @typedef {import("./scene.js").Tree} Tree */

/**
 * @typedef {object} Shown An element and what it was last given, since asking the document is slow.
 * @property {Element} domElement
 * @property {Tree} drawn
 * @property {Shown[]} parts
 */

/** @param {Element} domElement @returns {Shown} */
export const shownAs = (domElement) => ({ domElement, drawn: ["", [], [], ""], parts: [] });

/** @param {Shown} shown @param {Tree} tree */
export function patch(shown, tree) {
  const { domElement, drawn } = shown;
  if (drawn === tree) return;
  shown.drawn = tree;
  const names = tree[1];
  const content = tree[3];
  for (let i = 0; i < names.length; i++) {
    if (drawn[1] !== names || drawn[2][i] !== tree[2][i]) domElement.setAttribute(names[i], tree[2][i]);
  }
  if (drawn[3] === content) return;
  if (typeof content === "string") domElement.textContent = content;
  else shown.parts = patchChildren(shown, content);
}

/**
 * One join draws one tag with one list of names, so the same list means the same kind of element.
 * @param {Shown} shown @param {Tree[]} trees
 */
function patchChildren({ domElement, parts }, trees) {
  // The page's own drawing of the default state.
  if (!parts.length) domElement.replaceChildren();
  /** @type {any} */
  let lastPlaces;
  let next = 0;
  const patched = trees.map((tree, place) => {
    // When an axis loses a tick, it goes at once, so that the elements after it can stay.
    while (parts[next] && parts[next].drawn[1] !== tree[1]) {
      lastPlaces ??= new Map(trees.map((each, i) => [each[1], i]));
      if (lastPlaces.get(parts[next].drawn[1]) > place) break;
      parts[next++].domElement.remove();
    }
    let part = parts[next];
    if (part?.drawn[1] === tree[1]) next++;
    else {
      const fresh = document.createElementNS(domElement.namespaceURI, tree[0]);
      part = shownAs(domElement.insertBefore(fresh, part?.domElement ?? null));
    }
    patch(part, tree);
    return part;
  });
  while (parts[next]) parts[next++].domElement.remove();
  return patched;
}
