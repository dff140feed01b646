import * as icons from "../vendor/lucide.js";
import { h } from "../vendor/preact.js";

/**
 * Decoration, unless it is given a label.
 * @param {IconName} name @param {string} [label]
 */
export function icon(name, label) {
  const meaning = label ? { role: "img", "aria-label": label } : { "aria-hidden": true };
  return h(
    /** @type {string} */ ("svg"),
    { class: "icon", viewBox: "0 0 24 24", ...meaning },
    label && h("title", null, label),
    icons[name].map(([tag, attributes]) => h(tag, attributes)),
  );
}
