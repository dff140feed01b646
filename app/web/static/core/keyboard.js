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
  const holdsFocus = (/** @type {HTMLElement} */ item) =>
    (item.closest("li") ?? item).contains(document.activeElement);
  const next = items[items.findIndex(holdsFocus) + step];
  if (!next) return;
  event.preventDefault();
  next.focus();
}

/** @param {KeyboardEvent} event */
export const isTyping = ({ target }) =>
  target instanceof HTMLElement && target.matches("input:not([type=checkbox]), textarea, select");

/** Whether half of it shows, or else it fills half of the view. @param {Element} element */
export function isInSight(element) {
  const box = element.getBoundingClientRect();
  const frame = (element.closest("main") ?? document.body).getBoundingClientRect();
  const shown = Math.min(box.bottom, frame.bottom) - Math.max(box.top, frame.top);
  return shown >= Math.min(box.height, frame.height) / 2;
}

/** @param {string} selector */
export const focusOn = (selector) =>
  /** @type {HTMLElement | null} */ (document.querySelector(selector))?.focus();

/** When the focused control is taken off the page, the focus goes to the view, not to the top. */
export function guardFocus() {
  /** @type {Element | null} */
  let focused = null;
  addEventListener("focusin", () => {
    // A long list drops rows as it scrolls, and the keys must go on scrolling it.
    focused = document.activeElement?.closest(".long-list") ? null : document.activeElement;
  });
  new MutationObserver(() => {
    if (focused && !focused.isConnected && document.activeElement === document.body) {
      document.querySelector("main")?.focus({ preventScroll: true });
    }
  }).observe(document.body, { childList: true, subtree: true });
}
