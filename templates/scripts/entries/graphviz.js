// Graphviz, for the build's V8. `start` settles before the next call, since all that it waits for is at hand.
import { instance } from "@viz-js/viz";

/** @type {import("@viz-js/viz").Viz | undefined} */
let graphviz;

Object.assign(WebAssembly, {
  /** @type {(bytes: BufferSource, imports: WebAssembly.Imports) => Promise<object>} */
  instantiate: async (bytes, imports) => ({
    instance: new WebAssembly.Instance(new WebAssembly.Module(bytes), imports),
  }),
});

// Bare V8 has no TextDecoder, and Graphviz needs only UTF-8.
Object.assign(globalThis, {
  TextDecoder: class {
    /** @param {Uint8Array} bytes */
    decode(bytes) {
      return decodeURIComponent(
        Array.from(bytes, (byte) => `%${byte.toString(16).padStart(2, "0")}`).join(""),
      );
    }
  },
});

function start() {
  if (!graphviz) instance().then((started) => (graphviz = started));
  return null;
}

/**
 * @param {string} source
 * @param {string} fontname
 */
function draw(source, fontname) {
  const result = graphviz?.render(source, {
    format: "svg",
    graphAttributes: { fontname, bgcolor: "transparent" },
    nodeAttributes: { fontname },
    edgeAttributes: { fontname },
  });
  return result?.output
    ? { svg: result.output }
    : { error: result?.errors[0]?.message ?? "it holds no graph" };
}

Object.assign(globalThis, { start, draw });
