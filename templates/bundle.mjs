import { build } from "esbuild";

await build({
  entryPoints: ["templates/entries/*.js"],
  outdir: "ldk/_assets/scripts",
  bundle: true,
  minify: true,
  format: "iife",
  target: "es2022",
});
