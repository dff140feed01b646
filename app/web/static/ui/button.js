import { h } from "../vendor/preact.js";
import { icon } from "./icon.js";

/**
 * @typedef {object} ButtonOptions
 * @property {IconName} [icon]
 * @property {boolean} [iconOnly] The label then names it without being shown.
 * @property {"primary" | "quiet" | "danger" | "quiet danger"} [look]
 * @property {string} [href] Makes it a link.
 * @property {() => void} [onClick]
 * @property {boolean} [submit]
 * @property {boolean} [disabled]
 * @property {boolean} [busy] Given for every button that changes something. Unlike `disabled`, it
 *   keeps the keyboard's focus.
 * @property {boolean} [expanded]
 * @property {string} [hint]
 */

/** @param {string} label @param {ButtonOptions} options */
export function button(label, options) {
  const { iconOnly, look = iconOnly ? "quiet" : "", href } = options;
  const content = [options.icon && icon(options.icon), !iconOnly && label];
  const shared = {
    class: `button ${look} ${iconOnly ? "icon-only" : ""}`,
    "aria-label": iconOnly ? label : undefined,
    title: options.hint ?? (iconOnly ? label : undefined),
  };
  if (href) return h("a", { ...shared, href }, content);
  return h(
    "button",
    {
      ...shared,
      type: options.submit ? "submit" : "button",
      disabled: options.disabled,
      "aria-busy": options.busy,
      "aria-expanded": options.expanded,
      onClick(/** @type {MouseEvent} */ event) {
        // By the second click of a double click, another row's button may lie under the pointer.
        const isEcho = options.busy !== undefined && event.detail > 1;
        if (isEcho) event.preventDefault();
        else options.onClick?.();
      },
    },
    content,
  );
}

/** @param {Children[]} buttons */
export const actions = (...buttons) => h("div", { class: "actions" }, ...buttons);

/**
 * A few choices side by side.
 * @template {string} T
 * @param {string} label @param {T} chosen @param {[T, string][]} choices
 * @param {(choice: T) => void} choose
 */
export function segments(label, chosen, choices, choose) {
  return h(
    "div",
    { class: "segments", role: "group", "aria-label": label },
    choices.map(([value, text]) =>
      h(
        "button",
        { type: "button", "aria-pressed": value === chosen, onClick: () => choose(value) },
        text,
      ),
    ),
  );
}
