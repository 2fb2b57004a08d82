/** Connects a figure's SVG to its tables and its controls. */

import { stopOf } from "./controls.js";
import { patch, shownAs } from "./patch.js";
import { load } from "./program.js";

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
export async function mount(svg) {
  const { tables = "", placement = "" } = svg.dataset;
  programs[tables] ??= unpack(tables);
  const draw = (await programs[tables])();
  const form = document.querySelector(`form[data-placement="${CSS.escape(placement)}"]`);
  if (!form) return;
  const inputs = /** @type {(HTMLInputElement & HTMLSelectElement)[]} */ ([
    ...form.querySelectorAll("input,select"),
  ]);
  const shown = shownAs(svg);
  const redraw = () =>
    patch(
      shown,
      draw(inputs.map((input) => input.selectedIndex ?? (input.step ? stopOf(input) : +input.checked))),
    );
  // On the inputs, because a script's event need not bubble.
  for (const input of inputs) input.addEventListener("input", redraw);
  redraw();
  svg.dataset.ready = "";
}
