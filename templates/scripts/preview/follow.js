/** Keeps a page of `ldk serve` up to date. The address holds the slide and its sliders across a reload. */

import { patchPage } from "./patch.js";

// What the server adds to a page starts with this, the page's version and its number of errors.
const ADDITION = /<!--ldk preview (\w+) (\d+) -->/;

async function fetchPage() {
  const text = await (await fetch(location.pathname)).text();
  const [html, version, errors] = text.split(ADDITION);
  return { html, version, broken: errors !== "0" };
}

/**
 * A slide's id comes from its title. If the one on show has lost its id, open the one in its place.
 * @param {string} html
 */
function reload(html) {
  const ids = [...html.matchAll(/<svg [^>]*?class="slide" id="([^"]*)"/g)].map((match) => match[1]);
  const slides = [...document.querySelectorAll("main svg.slide")];
  const index = slides.findIndex((slide) => slide.hasAttribute("aria-current"));
  if (ids.length && index >= 0 && !ids.includes(slides[index].id)) {
    const id = encodeURIComponent(ids[Math.min(index, ids.length - 1)]);
    history.replaceState(history.state, "", location.hash.replace(/^(#\/?[^/?]*)?/, `#/${id}`));
  }
  location.reload();
}

/** @param {string} events The address of the stream of versions. @param {string} version This page's. */
export function follow(events, version) {
  /** @type {EventSource | undefined} */
  let versions;
  /** @type {Awaited<ReturnType<typeof fetchPage>> | undefined} */
  let shown;
  let queue = Promise.resolve();
  // The search and the presenter's panel keep copies of the text.
  let hasCopies = new URLSearchParams(location.search).has("presenter");
  document.addEventListener("input", ({ target }) => {
    hasCopies ||= target instanceof Element && !!target.closest(".search");
  });

  /** @param {string} latest */
  async function catchUp(latest) {
    if (shown?.version === latest) return;
    const page = await fetchPage();
    const isShown = shown
      ? !hasCopies && !shown.broken && !page.broken && patchPage(shown.html, page.html)
      : page.version === version;
    if (!isShown) return reload(page.html);
    [shown, version] = [page, page.version];
  }

  // A browser allows six connections to a host, so a hidden tab gives its own up.
  function listen() {
    versions?.close();
    if (document.hidden) return;
    versions = new EventSource(events);
    versions.onmessage = ({ data }) => {
      // With the server gone the page stays as it is, and catches up when it is back.
      queue = queue.then(() => catchUp(data)).catch(() => {});
    };
  }
  document.addEventListener("visibilitychange", listen);
  listen();
}
