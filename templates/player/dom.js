/** Short names for what every module does to the document. */

export const html = document.documentElement;

/** The first match of a selector that the templates guarantee. @param {string} selector @param {ParentNode} within */
export const one = (selector, within = document) =>
  /** @type {HTMLElement} */ (within.querySelector(selector));

/** @param {string} selector @param {ParentNode} within */
export const all = (selector, within = document) =>
  /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);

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
  one(`.toolbar [data-action="${action}"]`).setAttribute("aria-pressed", `${pressed}`);
}

let toastTimer = 0;

/** @param {string} message */
export function toast(message) {
  const box = one(".player > .toast");
  box.textContent = message;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => box.replaceChildren(), 6000);
}
