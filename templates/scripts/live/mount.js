/** Makes a figure's charts, tables and values follow the store, by way of its tables. */

import { Dragging } from "./dragging.js";
import { patch, shownAs } from "./patch.js";
import { load } from "./program.js";
import { stopOf, watch } from "./store.js";
import { valueWriter } from "./values.js";

/** @typedef {import("./scene.js").Tree} Tree */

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
  return { names: source.controls, program: load(source, blobs, (bytes) => new TextDecoder().decode(bytes)) };
}

/** Gives the function that shows a part's tree in the element. @param {HTMLElement} element */
function partWriter(element) {
  if (element.matches("span, mn")) {
    const write = valueWriter(element);
    return (/** @type {Tree} */ tree) => write(`${tree[3]}`);
  }
  const shown = shownAs(element);
  // It holds a table's columns steady, and is no part of what is drawn.
  const columns = element.querySelector(":scope > colgroup");
  return (/** @type {Tree} */ tree) => {
    patch(shown, tree);
    if (columns && !columns.parentNode) element.prepend(columns);
  };
}

/** @param {ParentNode} root Where the panel's charts, tables and values are. @param {import("./panel.js").Panel} panel */
export async function mount(root, panel) {
  const elements = /** @type {HTMLElement[]} */ ([...root.querySelectorAll("[data-tables]")]).filter(
    (element) => element.dataset.placement === panel.placement,
  );
  if (!elements.length) return;
  const { tables = "" } = elements[0].dataset;
  programs[tables] ??= unpack(tables);
  const { names, program } = await programs[tables];
  const controls = names.map((name) => {
    const control = panel.control(name);
    if (!control) throw new Error(`the controls of ${panel.figure} have no input named ${name}`);
    return control;
  });
  const draw = program.makeDraw();
  const dragging = new Dragging(program, controls, () => redraw());
  const writers = elements.map((element) => {
    const { part = "", readout = "" } = element.dataset;
    const control = panel.control(readout);
    if (control) {
      const write = valueWriter(element);
      return () => write(control.readout(stopOf(control)));
    }
    const write = dragging.withHandles(element, partWriter(element));
    return (/** @type {Tree} */ [, parts, , trees]) =>
      write(/** @type {Tree} */ (trees[parts.indexOf(part)]));
  });
  const redraw = () => {
    const drawn = draw(controls.map(stopOf), dragging.held);
    for (const write of writers) write(drawn);
  };
  watch(controls, redraw);
  redraw();
  for (const element of elements) element.dataset.ready = "";
}
