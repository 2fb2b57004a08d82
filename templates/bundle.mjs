import { mkdir, writeFile } from "node:fs/promises";
import { build } from "esbuild";
import { minify } from "terser";

const outdir = "ldk/_assets/scripts";
const { outputFiles } = await build({
  entryPoints: ["templates/entries/*.js"],
  outdir,
  bundle: true,
  minify: true,
  // Only properties of our own objects: on a DOM element, a short name such as `r` may be taken.
  mangleProps:
    /^(mirroring|compute|setting|controlBits|choices|sources|needs|stale|output|domElement|drawn|parts|lists)$/,
  format: "iife",
  target: "es2022",
  write: false,
});
await mkdir(outdir, { recursive: true });
// The scripts have size limits, and Terser finds 2% that esbuild leaves.
for (const { path, text } of outputFiles) {
  const options = { ecma: 2020, compress: { passes: 3, hoist_funs: true }, format: { ascii_only: true } };
  await writeFile(path, (await minify(text, options)).code);
}
