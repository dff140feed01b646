// Safari ends the composition before it sends the key, and marks the key only with this code.
const KEY_TAKEN_BY_INPUT_METHOD = 229;

/** The keys that pick or dismiss an input method's candidate must not act on the page. */
export function guardComposition() {
  /** @param {KeyboardEvent} event */
  function guard(event) {
    if (!event.isComposing && event.keyCode !== KEY_TAKEN_BY_INPUT_METHOD) return;
    event.stopPropagation();
    if (event.key === "Enter" || event.key === "Escape") event.preventDefault();
  }
  addEventListener("keydown", guard, { capture: true });
}

/**
 * Move the focus among a container's items with the up and down arrows.
 * @param {KeyboardEvent} event @param {string} itemSelector
 */
export function moveFocus(event, itemSelector) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step || isTyping(event)) return;
  const container = /** @type {HTMLElement} */ (event.currentTarget);
  const items = /** @type {HTMLElement[]} */ ([...container.querySelectorAll(itemSelector)]);
  const next = items[items.findIndex((item) => item.contains(document.activeElement)) + step];
  if (!next) return;
  event.preventDefault();
  next.focus();
}

/** @param {KeyboardEvent} event */
export const isTyping = ({ target }) =>
  target instanceof HTMLElement && target.matches("input, textarea, select");
