/** Keeps ink in the browser's storage and in files. docs/presenting.md describes the format. */

import { main } from "../core/deck.js";
import { flag, on, toast } from "../core/dom.js";
import { listen } from "../core/events.js";
import { quietly, Topic } from "../core/shared.js";
import { anchorOf, findFrame } from "./anchor.js";
import { pageOf, pages } from "./pages.js";

/** @typedef {import("./anchor.js").Anchor & {board: boolean, strokes: import("./pages.js").Stroke[]}} SavedPage */

const FORMAT = "ldk-ink";
const VERSION = 1;
// Local files share one localStorage, so the key holds the page's path. A page in an <iframe srcdoc> has none.
const PATH = location.protocol === "about:" ? document.title : location.pathname;
const KEY = `${FORMAT}:${VERSION}:${main.dataset.inkScope ?? ""}:${PATH}`;

/** Ink whose slide is not in this build. It is kept in case the slide comes back. @type {Topic<SavedPage[]>} */
const strays = new Topic("stray ink", "window", storeInk);
const homeless = () => strays.get("pages") ?? [];

function serialise() {
  const inked = [...pages.values()].filter((page) => page.strokes.length);
  const saved = inked.map(({ frame, board, strokes }) => ({ ...anchorOf(frame), board, strokes }));
  return JSON.stringify({ format: FORMAT, version: VERSION, pages: [...saved, ...homeless()] });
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

/** The saved strokes of each page of this deck, and the saved pages that match none. @param {SavedPage[]} saved */
function sortOut(saved) {
  /** @type {Map<import("./pages.js").Page, SavedPage["strokes"]>} */
  const found = new Map();
  const lost = [];
  for (const each of saved) {
    const frame = findFrame(each);
    const page = frame && pageOf(frame, !!each.board);
    if (page) found.set(page, [...(found.get(page) ?? []), ...each.strokes]);
    else lost.push(each);
  }
  return { found, lost };
}

/** @template Item @param {Item[]} present @param {Item[]} items */
function notIn(present, items) {
  const known = new Set(present.map((item) => JSON.stringify(item)));
  return items.filter((item) => !known.has(JSON.stringify(item)));
}

/** @param {string} text */
function replaceInk(text) {
  const { found, lost } = sortOut(parse(text) ?? []);
  for (const page of pages.values()) {
    const strokes = found.get(page) ?? [];
    if (JSON.stringify(strokes) !== JSON.stringify(page.strokes)) page.reset(strokes);
  }
  if (lost.length || homeless().length) strays.publish({ pages: lost });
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
    const { found, lost } = sortOut(saved);
    for (const [page, strokes] of found) {
      const fresh = notIn(page.strokes, strokes);
      if (fresh.length) page.edit([...page.strokes, ...fresh]);
    }
    strays.publish({ pages: [...homeless(), ...notIn(homeless(), lost)] });
    storeInk();
    if (!found.size) toast("unmatched");
    else toast(lost.length ? "partly" : "loaded");
  });
  picker.click();
}

export function startStore() {
  try {
    replaceInk(localStorage.getItem(KEY) ?? "");
    // Anchored afresh, ink follows its slide through one edit after another.
    if (pages.size) storeInk();
  } catch {
    // Storage is forbidden here. The first stroke will say so.
  }
  // The same deck in another tab: without this, each would overwrite the other's strokes.
  on(window, "storage", ({ key, newValue }) => {
    if (key === KEY && !flag("linked")) quietly(() => replaceInk(newValue ?? ""));
  });
  listen("ink", storeInk);
}
