/** Puts an edit of the prose on the screen in place, which is much quicker than reloading a long deck. */

export const FRAME = '<div class="slide-frame"';
const PROSE = ".slide-body, .slide-frame > .notes";
// The player keeps state in these, or has to start them.
const ACTIVE =
  ".fragment, [data-step], [data-set], [data-tables], .figure, form, .panel-tabset, video, audio, script";

/** @param {Node} node */
const isActive = (node) => node instanceof Element && (node.matches(ACTIVE) || !!node.querySelector(ACTIVE));

/** @param {Node} a @param {Node} b */
const sameTag = (a, b) => a instanceof Element && a.cloneNode().isEqualNode(b.cloneNode());

/** Changes `live` as `before` changed into `after`. @param {Node} live @param {Node} before @param {Node} after */
function patchContent(live, before, after) {
  const [nodes, old, fresh] = [live, before, after].map((parent) => [...parent.childNodes]);
  if (nodes.length !== old.length) return false;
  while (old.length && old[0].isEqualNode(fresh[0] ?? null))
    for (const list of [nodes, old, fresh]) list.shift();
  /** @type {Node | null} */
  let next = null;
  while (old.at(-1)?.isEqualNode(fresh.at(-1) ?? null)) {
    next = nodes.pop() ?? null;
    old.pop();
    fresh.pop();
  }
  if (old.length === 1 && fresh.length === 1 && sameTag(old[0], fresh[0]) && !isOpaque(old[0])) {
    return patchContent(nodes[0], old[0], fresh[0]);
  }
  if ([...old, ...fresh].some(isActive)) return false;
  for (const node of nodes) node.remove();
  for (const node of fresh) live.insertBefore(node, next);
  return true;
}

/** Elements whose content cannot be changed bit by bit. @param {Node} node */
const isOpaque = (node) =>
  node instanceof Element &&
  node.matches("[data-tables], .live-value, .figure, form, pre, script, video, audio, template");

/** @param {string} html */
function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = FRAME + html;
  const prose = [...template.content.querySelectorAll(PROSE)];
  for (const part of prose) part.replaceWith(part.cloneNode());
  return { frame: template.content, prose };
}

/** @param {Element} frame @param {string} before @param {string} after */
function patchFrame(frame, before, after) {
  const [old, fresh] = [before, after].map(parse);
  const live = [...frame.querySelectorAll(PROSE)];
  const title = fresh.frame.querySelector("svg")?.getAttribute("aria-label") ?? "";
  for (const root of [frame, old.frame]) root.querySelector("svg")?.setAttribute("aria-label", title);
  if (!old.frame.isEqualNode(fresh.frame) || live.length !== old.prose.length) return false;
  if (!live.every((part, index) => patchContent(part, old.prose[index], fresh.prose[index]))) return false;
  // The player fits a slide again when something in it has loaded.
  live[0]?.dispatchEvent(new Event("load"));
  return true;
}

/** False if more than prose differs between the two pages. @param {string} before @param {string} after */
export function patchPage(before, after) {
  const [old, fresh] = [before, after].map((page) => {
    const end = page.lastIndexOf("</main>");
    return [...page.slice(0, end).split(FRAME), page.slice(end)];
  });
  const frames = document.querySelectorAll("main .slide-frame");
  if (old.length !== fresh.length || old.length !== frames.length + 2) return false;
  return old.every((part, index) => {
    const frame = frames[index - 1];
    return part === fresh[index] || (!!frame && patchFrame(frame, part, fresh[index]));
  });
}
