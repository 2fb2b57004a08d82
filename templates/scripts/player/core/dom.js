/** Short names for what every module does to the document. */

export const html = document.documentElement;

/** The first match of a selector that the templates guarantee. @param {string} selector @param {ParentNode} within */
export const one = (selector, within = document) =>
  /** @type {HTMLElement} */ (within.querySelector(selector));

/** @param {string} selector @param {ParentNode} within */
export const all = (selector, within = document) =>
  /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);

/** @param {string} id */
export const byId = (id) => document.getElementById(id);

/** One of the player's own elements. Searching the document for it would walk every slide. @param {string} selector */
export const ui = (selector) => one(selector, byId("ldk~player") ?? document);

/**
 * @template {string} Name
 * @param {EventTarget} target @param {Name} name
 * @param {(event: Name extends keyof WindowEventMap ? WindowEventMap[Name] : Event) => unknown} listener
 */
export const on = (target, name, listener, capture = false) =>
  target.addEventListener(name, /** @type {EventListener} */ (listener), capture);

/** @param {Element | null | undefined} element @param {string} name @param {boolean} present */
export const setClass = (element, name, present) => element?.classList.toggle(name, present);

/** @param {HTMLElement} element @param {string} name @param {string | number} value */
export const setProperty = (element, name, value) => element.style.setProperty(name, `${value}`);

/** Writes text into one of the player's own elements. @param {string} selector @param {string} text */
export const say = (selector, text) => ui(selector).replaceChildren(text);

/** @param {string} selector */
export const showDialog = (selector) => /** @type {HTMLDialogElement} */ (ui(selector)).showModal();

export const inFocus = () => /** @type {HTMLElement | null} */ (document.activeElement);

/** The event's target, or its nearest ancestor, that matches. @param {Event} event @param {string} selector */
export const hit = (event, selector) =>
  /** @type {HTMLElement | null} */ (event.target instanceof Element ? event.target.closest(selector) : null);

/** A copy for printing or previewing. @param {HTMLElement} element */
export const copy = (element) => /** @type {HTMLElement} */ (element.cloneNode(true));

/** @param {number} value @param {number} least @param {number} most */
export const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

/** Whether <html> has `data-NAME`. The style sheets read these flags. @param {string} name */
export const flag = (name) => html.hasAttribute(`data-${name}`);

/** @param {string} name @param {boolean} on */
export const setFlag = (name, on) => html.toggleAttribute(`data-${name}`, on);

/** @param {string} action @param {boolean} pressed */
export function pressButton(action, pressed) {
  ui(`[data-action="${action}"]`)?.setAttribute("aria-pressed", `${pressed}`);
}

/** A font loads when it is first used, which would be too late for measuring and for printing. */
export const loadFonts = () => Promise.allSettled([...document.fonts].map((face) => face.load()));

let toastTimer = 0;

/** Shows the message that player.html.j2 has under this name, for a while unless it `stays`. @param {string} name */
export function toast(name, { stays = false } = {}) {
  const box = ui(".toast");
  const text = box.dataset[name] ?? "";
  if (box.textContent !== text) box.textContent = text;
  clearTimeout(toastTimer);
  if (!stays) toastTimer = setTimeout(() => clearToast(name), 6000);
}

/** @param {string} name */
export function clearToast(name) {
  const box = ui(".toast");
  if (box.textContent === box.dataset[name]) box.replaceChildren();
}
