/** Makes a figure's SVG follow the store, by way of its tables. */

import { patch, shownAs } from "./patch.js";
import { load } from "./program.js";
import { stopOf, watch } from "./store.js";

/** Placements of one figure share its unpacked tables. @type {Record<string, ReturnType<typeof unpack>>} */
const programs = {};

/** @param {string} base64 */
async function inflate(base64) {
  const text = atob(base64);
  // Uint8Array.from would walk the text with an iterator, which is many times slower.
  const bytes = new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
  const stream = new Response(bytes).body?.pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** @param {string} id Of the element that holds the figure's document. */
async function unpack(id) {
  /** @type {import("./program.js").Document & {controls: string[]}} */
  const source = JSON.parse(document.getElementById(id)?.textContent ?? "");
  const blobs = await Promise.all(source.blobs.map(inflate));
  const makeDraw = load(source, blobs, (bytes) => new TextDecoder().decode(bytes));
  return { names: source.controls, makeDraw };
}

/** @param {SVGSVGElement} svg @param {import("./panel.js").Panel} panel */
export async function mount(svg, panel) {
  const { tables = "" } = svg.dataset;
  programs[tables] ??= unpack(tables);
  const { names, makeDraw } = await programs[tables];
  const controls = names.map((name) => {
    const control = panel.control(name);
    if (!control) throw new Error(`the controls of ${panel.figure} have no input named ${name}`);
    return control;
  });
  const draw = makeDraw();
  const shown = shownAs(svg);
  const redraw = () => patch(shown, draw(controls.map(stopOf)));
  watch(controls, redraw);
  redraw();
  svg.dataset.ready = "";
}
