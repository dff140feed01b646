import { moveFocus } from "../core/keyboard.js";
import { currentPath, href } from "../core/route.js";
import { age, meta } from "../ui/layout.js";
import { h } from "../vendor/preact.js";

export const ENTRY_HEIGHT = 86;

const PREVIEW_CHARS = 200;

/** @param {string} text */
export const preview = (text) => text.slice(0, PREVIEW_CHARS);

/** Whether the title is only the start of the text. @param {{title: string, text: string}} item */
const isUntitled = ({ title, text }) => {
  const start = title.replace(/…$/, "");
  // A short heading that the text happens to begin with is a title all the same.
  return text.startsWith(start) && (start !== title || text.length - title.length <= 1);
};

/** @param {{title: string, text: string}} item */
export const summary = (item) =>
  isUntitled(item)
    ? h("span", { class: "entry-whole" }, preview(item.text))
    : [
        h("span", { class: "entry-title" }, item.title),
        h("span", { class: "entry-text" }, preview(item.text)),
      ];

/**
 * A row of the list, for a memory or a device note.
 * @param {string} path @param {{title: string, text: string, updated_at: string}} item
 * @param {string} where
 */
export function entry(path, item, where) {
  const current = `${currentPath()}/`.startsWith(`${path}/`);
  return h(
    "a",
    { class: "entry", href: href(path), "aria-current": current },
    summary(item),
    meta(where, age(item.updated_at)),
  );
}

/** @param {string} name @param {Children} head @param {Children[]} content */
export const listPane = (name, head, ...content) =>
  h(
    "section",
    { class: "list-pane", "aria-label": name, onKeyDown: (event) => moveFocus(event, ".entry") },
    h("header", null, head),
    h("div", { class: "list-body" }, ...content),
  );
