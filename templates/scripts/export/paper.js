/** The pages that the player has laid out for printing. */

import { all } from "../player/core/dom.js";

const pages = () => all("main :is(.sheet, .slide-frame:not(.sheet *))");

/** The ids of the slides on each page. */
export const pageIds = () => pages().map((page) => all("svg.slide", page).map((slide) => slide.id));

/** Marks each link that is not to the web, which a PDF would get as a path on this machine. @param {string} mark */
export function markLocalLinks(mark) {
  for (const link of all("main a[href]")) {
    const address = (link.getAttribute("href") ?? "").trim();
    // A PDF reader cannot open the file that a page holds in its link, but may find it beside the PDF.
    if (address.startsWith("data:"))
      link.setAttribute("href", mark + encodeURIComponent(encodeURI(link.getAttribute("download") ?? "")));
    else if (address.startsWith("//")) link.setAttribute("href", `https:${address}`);
    else if (!URL.canParse(address)) link.setAttribute("href", mark + encodeURIComponent(address));
  }
}

/** @param {[number, number]} range */
export function printOnly([from, to]) {
  for (const [index, page] of pages().entries()) page.hidden = index < from || index >= to;
}
