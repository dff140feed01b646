import { moveFocus } from "../core/keyboard.js";
import { currentPath, href } from "../core/route.js";
import { age, meta } from "../ui/layout.js";
import { h } from "../vendor/preact.js";

export const ENTRY_HEIGHT = 86;

const PREVIEW_CHARS = 200;

/** @param {string} text */
export const preview = (text) => text.slice(0, PREVIEW_CHARS);

/**
 * A row of the list, for a memory or a device note.
 * @param {string} path @param {{title: string, text: string, updated_at: string}} item
 * @param {string} where
 */
export function entry(path, { title, text, updated_at }, where) {
  const current = `${currentPath()}/`.startsWith(`${path}/`);
  return h(
    "a",
    { class: "entry", href: href(path), "aria-current": current },
    h("span", { class: "entry-title" }, title),
    h("span", { class: "entry-text" }, preview(text)),
    meta(where, age(updated_at)),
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
