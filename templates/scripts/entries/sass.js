// Dart Sass, for the V8 that the build embeds. It is never part of a page.
// It stays at version 1, since version 2 drops functions such as darken() that Quarto's themes use.

import "../sass/host.js";
import { compileString, Logger } from "sass";

/** @type {any} */
const scope = globalThis;

/**
 * Files are known by their place in `texts`.
 * @param {string[]} texts the theme, then all that it may import
 * @param {Record<string, number>[]} imports for each, what the names in it lead to
 * @param {string[]} syntaxes
 */
scope.compileTheme = (texts, imports, syntaxes) => {
  const placeOf = (/** @type {unknown} */ url) => Number(`${url}`.split(":")[1]);
  /** @type {import("sass").Importer<"sync">} */
  const importer = {
    canonicalize(name, { containingUrl }) {
      const place = containingUrl && imports[placeOf(containingUrl)][decodeURIComponent(name)];
      return place ? new URL(`theme:${place}`) : null;
    },
    load: (url) => ({ contents: texts[placeOf(url)], syntax: /** @type {any} */ (syntaxes[placeOf(url)]) }),
  };
  try {
    const options = { url: new URL("theme:0"), importers: [importer], logger: Logger.silent, charset: false };
    return { css: compileString(texts[0], options).css };
  } catch (/** @type {any} */ error) {
    return { problem: error.sassMessage ?? `${error}`, stack: error.sassStack ?? "" };
  }
};
