// The rows of the left column.
import { KeptStore } from "../core/store.js";
import { h } from "../vendor/preact.js";
import { icon } from "./icon.js";

/** @type {KeptStore<Record<string, boolean>>} */
const opened = new KeptStore("folds", {});

/** Whether each fold is open, as this browser left it. */
export function useFolds() {
  const state = opened.use();
  return (/** @type {string} */ name, /** @type {boolean} */ byDefault) => {
    const open = state[name] ?? byDefault;
    return { open, toggle: () => opened.set({ ...state, [name]: !open }) };
  };
}

/**
 * @param {object} row
 * @param {IconName} row.icon
 * @param {string} row.text
 * @param {string} row.href
 * @param {boolean} [row.current]
 * @param {Children} [row.toggle] A button in the icon's place.
 * @param {Children} [row.end]
 * @param {Children} [count]
 */
export function navRow(row, count) {
  return h(
    "div",
    { class: `nav-row ${row.current ? "current" : ""}` },
    row.toggle,
    h(
      "a",
      { href: row.href, title: row.text, "aria-current": row.current && "page" },
      !row.toggle && icon(row.icon),
      h("span", { class: "nav-text" }, row.text),
      count,
    ),
    row.end,
  );
}

/**
 * @param {{icon: IconName, text: string, open: boolean, toggle: () => void, end?: Children}} head
 * @param {Children} content
 */
export function fold(head, content) {
  return h(
    "div",
    null,
    h(
      "div",
      { class: "nav-row" },
      h(
        "button",
        { type: "button", "aria-expanded": head.open, onClick: head.toggle },
        icon(head.icon),
        h("span", { class: "nav-text" }, head.text),
        icon(head.open ? "ChevronDown" : "ChevronRight"),
      ),
      head.end,
    ),
    head.open && h("div", { class: "nested" }, content),
  );
}
