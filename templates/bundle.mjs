import { build } from "esbuild";

await build({
  entryPoints: ["templates/entries/*.js"],
  outdir: "ldk/_assets/scripts",
  bundle: true,
  minify: true,
  mangleProps: /^mirroring$/,
  format: "iife",
  target: "es2022",
});
