// Runs at build time, in a blank page that has Mermaid and our font.
const { mermaid } = /** @type {any} */ (globalThis);
const FONT = "Noto Sans";

/**
 * @param {string} id
 * @param {string} source
 */
async function drawMermaid(id, source) {
  await Promise.all([...document.fonts].map((face) => face.load()));
  mermaid.initialize({
    theme: "neutral",
    fontFamily: FONT,
    themeVariables: { fontFamily: FONT },
    // WebKit misplaces HTML in a scaled SVG.
    htmlLabels: false,
    deterministicIds: true,
    handDrawnSeed: 1,
    suppressErrorRendering: true,
  });
  try {
    const holder = document.createElement("div");
    holder.innerHTML = (await mermaid.render(id, source)).svg;
    const root = holder.children[0];
    root.removeAttribute("style");
    return {
      svg: new XMLSerializer()
        .serializeToString(root)
        .replace(/(font-family: ?)(?:"|&quot;)?Noto Sans(?:"|&quot;)?/g, "$1inherit"),
    };
  } catch (error) {
    return { error: /** @type {Error} */ (error).message };
  }
}

Object.assign(globalThis, { drawMermaid });
