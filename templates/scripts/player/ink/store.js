/** Keeps ink in the browser's storage and in files. docs/presenting.md describes the format. */

import { main } from "../core/deck.js";
import { on, toast } from "../core/dom.js";
import { anchorOf, findFrame } from "./anchor.js";
import { pageOf, pages, setStrokes } from "./pages.js";

/** @typedef {import("./anchor.js").Anchor & {board: boolean, strokes: import("./pages.js").Stroke[]}} SavedPage */

const FORMAT = "ldk-ink";
const VERSION = 1;
// Local files share one localStorage, so the key holds the page's path.
const KEY = `${FORMAT}:${VERSION}:${main.dataset.inkScope ?? ""}:${location.pathname}`;

/** Ink whose slide is not in this build. It is kept in case the slide comes back. @type {SavedPage[]} */
let homeless = [];

export function serialise() {
  const inked = [...pages.values()].filter((page) => page.strokes.length);
  const saved = inked.map(({ frame, board, strokes }) => ({ ...anchorOf(frame), board, strokes }));
  return JSON.stringify({ format: FORMAT, version: VERSION, pages: [...saved, ...homeless] });
}

/** @param {import("./pages.js").Stroke} stroke */
const isStroke = ({ colour, points }) =>
  /^#[\da-f]{6}$/i.test(colour) &&
  points.length > 1 &&
  points.length % 2 === 0 &&
  points.every(Number.isFinite);

/** @param {string} text @returns {SavedPage[] | undefined} */
function parse(text) {
  try {
    /** @type {{format: string, version: number, pages: SavedPage[]}} */
    const ink = JSON.parse(text);
    const known = ink.format === FORMAT && ink.version === VERSION;
    if (known && ink.pages.every((page) => page.strokes.every(isStroke))) return ink.pages;
  } catch {
    // Not JSON, or not of this shape.
  }
}

/** Adds the strokes that are not there yet. @param {SavedPage[]} saved */
function addInk(saved) {
  for (const each of saved) {
    const frame = findFrame(each);
    if (!frame) {
      homeless.push(each);
      continue;
    }
    const page = pageOf(frame, !!each.board);
    const present = new Set(page.strokes.map((stroke) => `${stroke.points}`));
    const fresh = each.strokes.filter((stroke) => !present.has(`${stroke.points}`));
    setStrokes(page, page.strokes.length, fresh);
  }
}

/** @param {string} text */
export function replaceInk(text) {
  homeless = [];
  for (const page of pages.values()) setStrokes(page, 0, []);
  addInk(parse(text) ?? []);
}

export function storeInk() {
  try {
    localStorage.setItem(KEY, serialise());
  } catch {
    toast("unstored");
  }
}

export function saveInk() {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([serialise()], { type: "application/json" }));
  link.download = `${decodeURIComponent(location.pathname).replace(/.*\/|\.html$/g, "") || "deck"}-ink.json`;
  link.click();
}

export function loadInk() {
  const picker = Object.assign(document.createElement("input"), { type: "file", accept: ".json" });
  on(picker, "change", async () => {
    const saved = parse((await picker.files?.[0]?.text()) ?? "");
    if (!saved) return toast("unreadable");
    addInk(saved);
    storeInk();
    toast("loaded");
  });
  picker.click();
}

/** @param {() => boolean} linked Whether another window sends us its strokes as they are drawn. */
export function startStore(linked) {
  try {
    replaceInk(localStorage.getItem(KEY) ?? "");
    // Anchored afresh, ink follows its slide through one edit after another.
    if (pages.size) storeInk();
  } catch {
    // Storage is forbidden here. The first stroke will say so.
  }
  // The same deck in another tab: without this, each would overwrite the other's strokes.
  on(window, "storage", ({ key, newValue }) => {
    if (key === KEY && !linked()) replaceInk(newValue ?? "");
  });
}
