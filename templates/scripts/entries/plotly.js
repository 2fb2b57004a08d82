// Draws each Plotly figure once its slide has given it a size, and again when that changes.
const { Plotly } = /** @type {any} */ (globalThis);

/** @param {HTMLElement} box */
function draw(box) {
  const { offsetWidth: width, offsetHeight: height } = box;
  if (!width || !height) return;
  const { data, layout, frames } = JSON.parse(box.dataset.plotly ?? "");
  const font = { family: getComputedStyle(box).fontFamily, size: 18, ...layout.font };
  const config = { displaylogo: false };
  Plotly.react(box, { data, frames, config, layout: { ...layout, font, width, height } });
}

const sizes = new ResizeObserver((changes) => {
  for (const { target } of changes) draw(/** @type {HTMLElement} */ (target));
});

for (const box of document.querySelectorAll("[data-plotly]")) {
  sizes.observe(box);
  // A drag zooms the plot, so it must not turn the slide.
  box.addEventListener("pointerdown", (event) => event.stopPropagation());
}
