/** Connects a figure's SVG to its tables and its controls. */

import { stopOf } from "./controls.js";
import { patch } from "./patch.js";
import { load } from "./program.js";

/** @type {WeakMap<Element, Promise<void>>} */
const mounted = new WeakMap();
/** Placements of one figure share its unpacked tables. @type {Record<string, Promise<ReturnType<typeof load>>>} */
const programs = {};

/** @param {string} base64 */
async function inflate(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
  const stream = new Response(bytes).body?.pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** @param {string} id */
async function unpack(id) {
  /** @type {import("./program.js").Document} */
  const source = JSON.parse(document.getElementById(id)?.textContent ?? "");
  const blobs = await Promise.all(source.blobs.map(inflate));
  return load(source, blobs, (bytes) => new TextDecoder().decode(bytes));
}

/** @param {SVGSVGElement} svg */
async function connect(svg) {
  const { tables = "", placement = "" } = svg.dataset;
  programs[tables] ??= unpack(tables);
  const draw = (await programs[tables])();
  const form = svg.ownerDocument.querySelector(`form[data-placement="${CSS.escape(placement)}"]`);
  if (!form) return;
  const inputs = /** @type {(HTMLInputElement & HTMLSelectElement)[]} */ ([
    ...form.querySelectorAll("input,select"),
  ]);
  const redraw = () =>
    patch(
      svg,
      draw(inputs.map((input) => input.selectedIndex ?? (input.step ? stopOf(input) : +input.checked))),
    );
  // On the inputs, because a script's event need not bubble.
  for (const input of inputs) input.addEventListener("input", redraw);
  redraw();
  svg.dataset.ready = "";
}

/** @param {SVGSVGElement} svg @returns {Promise<void>} */
export function mount(svg) {
  const ready = mounted.get(svg) ?? connect(svg);
  mounted.set(svg, ready);
  return ready;
}
