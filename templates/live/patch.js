/** Brings an SVG element in line with a drawn tree, touching only what changed. */

/** @typedef {import("./scene.js").Tree} Tree */

/** @param {Element & {tree?: Tree}} element @param {Tree} tree */
export function patch(element, tree) {
  const before = element.tree;
  if (before === tree) return;
  element.tree = tree;
  const [, names, values, content] = tree;
  names.forEach((name, i) => {
    if (before?.[1] !== names || before[2][i] !== values[i]) element.setAttribute(name, values[i]);
  });
  if (typeof content === "string") {
    if (before?.[3] !== content) element.textContent = content;
    return;
  }
  if (!before) element.replaceChildren();
  /** @type {(Element & {tree?: Tree}) | null} */
  let child = element.firstElementChild;
  for (const wanted of content) {
    // One join draws one tag with one list of names, so the same list means the same kind of element.
    if (child?.tree?.[1] === wanted[1]) {
      patch(child, wanted);
      child = child.nextElementSibling;
    } else {
      const fresh = element.ownerDocument.createElementNS(element.namespaceURI, wanted[0]);
      patch(fresh, wanted);
      element.insertBefore(fresh, child);
    }
  }
  while (element.childElementCount > content.length) element.lastElementChild?.remove();
}
