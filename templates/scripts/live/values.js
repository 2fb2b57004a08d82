/** Writes a value into a sentence or a formula. */

/** ldk/live/markup.py has this too. */
const MINUS = /(?:(?<![^\s([=,])|(?<=\d[eE]))-(?=\.?\d|inf)/g;

/** Gives the function that shows a text in the element. @param {HTMLElement} element */
export function valueWriter(element) {
  const inMaths = element.closest(".katex");
  const box = element.closest(".live-value");
  let longest = Math.max(...[...(box?.querySelectorAll("[data-room]") ?? [])].map(lengthOfRoom));
  return (/** @type {string} */ given) => {
    const text = inMaths ? given.replace(MINUS, "−") : given;
    if (element.textContent !== text) element.textContent = text;
    if (!box || text.length <= longest) return;
    // The build did not see this state. Room that is once taken is kept, so the line moves only once.
    longest = text.length;
    box.appendChild(document.createElement("span")).dataset.room = text;
  };
}

/** @param {Element} room */
const lengthOfRoom = (room) => room.getAttribute("data-room")?.length ?? 0;
