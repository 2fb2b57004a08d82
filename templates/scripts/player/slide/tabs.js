/** Tabsets. */

import { all, byId, hit, on, setClass } from "../core/dom.js";
import { Topic } from "../core/shared.js";

const TAB = '.tab-list > [role="tab"]';

/** @param {HTMLElement} tab */
const siblingsOf = (tab) => all(TAB, tab.parentElement ?? tab);

/** The chosen tab of each tabset, by the id of its first. @type {Topic<string>} */
const choices = new Topic("tabs", "window", (values) => Object.values(values).forEach(selectTab));

/** @param {string} id */
function selectTab(id) {
  const chosen = byId(id);
  if (!chosen?.matches(TAB)) return;
  for (const tab of siblingsOf(chosen)) {
    tab.setAttribute("aria-selected", `${tab === chosen}`);
    setClass(byId(tab.getAttribute("aria-controls") ?? ""), "inactive", tab !== chosen);
  }
  choices.publish({ [siblingsOf(chosen)[0].id]: id });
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
