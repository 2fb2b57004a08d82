/** Tabsets. */

import { all, byId, hit, on } from "../core/dom.js";
import { emit } from "../core/events.js";

const TAB = '.tab-list > [role="tab"]';

/** @param {HTMLElement} tab */
const siblingsOf = (tab) => all(TAB, tab.parentElement ?? tab);

/** @param {string} id */
export function selectTab(id) {
  const chosen = byId(id);
  if (!chosen?.matches(TAB)) return;
  for (const tab of siblingsOf(chosen)) {
    tab.setAttribute("aria-selected", `${tab === chosen}`);
    document
      .getElementById(tab.getAttribute("aria-controls") ?? "")
      ?.classList.toggle("inactive", tab !== chosen);
  }
  emit("change", { tab: id });
}

/** Left and Right move between focused tabs. Says whether the key did. @param {KeyboardEvent} event */
export function tabKey(event) {
  const tab = hit(event, `${TAB}:focus`);
  const move = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!tab || !move) return false;
  const tabs = siblingsOf(tab);
  const next = tabs[(tabs.indexOf(tab) + move + tabs.length) % tabs.length];
  next.focus();
  selectTab(next.id);
  return true;
}

export function startTabs() {
  on(window, "click", (event) => selectTab(hit(event, TAB)?.id ?? ""));
}
