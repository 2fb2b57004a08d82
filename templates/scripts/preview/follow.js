/** Keeps a page of `ldk serve` up to date. */

import { FRAME, patchPage } from "./patch.js";
import { isPlacedFor, reloadInPlace, resumePlace } from "./place.js";

// What the server adds to a page starts with this and the page's version.
const ADDITION = /<!--ldk preview (\w+) -->/;
const SAVING_MS = 500;
const MESSAGES = "#ldk-messages";

async function fetchPage() {
  const text = await (await fetch(location.pathname)).text();
  const [html, version, addition] = text.split(ADDITION);
  return { html, version, addition };
}

/** An empty deck still has a title slide. @param {string} html */
const isBare = (html) => html.split(FRAME, 3).length < 3;

/** Puts the new errors and warnings in place of the old. @param {string} addition */
function showMessages(addition) {
  const template = document.createElement("template");
  template.innerHTML = addition;
  const [old, fresh] = [document, template.content].map((root) => root.querySelector(MESSAGES));
  // Warnings that have been folded away stay so while they are the same.
  if (fresh && old?.textContent !== fresh.textContent) old?.replaceWith(fresh);
}

/** @param {string} events The address of the stream of versions. @param {string} version This page's. */
export function follow(events, version) {
  /** @type {EventSource | undefined} */
  let versions;
  /** @type {Awaited<ReturnType<typeof fetchPage>> | undefined} */
  let shown;
  /** @type {Promise<unknown>} */
  let queue = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
  // The presenter's panel keeps copies of the text.
  const hasCopies = new URLSearchParams(location.search).has("presenter");

  /** @param {string} latest */
  async function catchUp(latest) {
    if (shown?.version === latest) return;
    let page = await fetchPage();
    // Many editors empty or remove a file before they write it.
    if (shown && !isBare(shown.html) && isBare(page.html)) {
      await new Promise((resolve) => setTimeout(resolve, SAVING_MS));
      page = await fetchPage();
    }
    const isShown = shown
      ? !hasCopies && patchPage(shown.html, page.html)
      : page.version === version && isPlacedFor(version);
    if (!isShown) {
      reloadInPlace(shown?.html ?? "", page);
      // Nothing more may be patched into the page that is leaving.
      return new Promise(() => {});
    }
    if (!shown) await resumePlace();
    showMessages(page.addition);
    shown = page;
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
