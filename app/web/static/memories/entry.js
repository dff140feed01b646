import { focusOn, moveFocus } from "../core/keyboard.js";
import { label } from "../core/labels.js";
import { currentPath, href } from "../core/route.js";
import { age, badge, meta } from "../ui/layout.js";
import { h } from "../vendor/preact.js";

export const ENTRY_HEIGHT = 86;

const PREVIEW_CHARS = 200;

/** @param {string} text */
export const preview = (text) => text.slice(0, PREVIEW_CHARS);

/** Whether the title is only the start of the text. @param {{title: string, text: string}} item */
export const isUntitled = ({ title, text }) => {
  const start = title.replace(/…$/, "");
  // A short heading that the text happens to begin with is a title all the same.
  return text.startsWith(start) && (start !== title || text.length - title.length <= 1);
};

/** @typedef {{title: string, text: string, pinned?: boolean, expired?: boolean}} Listed */

/** @param {Listed} item */
export const marks = ({ pinned, expired }) => [
  pinned && [badge(label("pinned"), "accent"), " "],
  expired && [badge(label("expired"), "warn"), " "],
];

/** @param {Listed} item */
export const summary = (item) =>
  isUntitled(item)
    ? h("span", { class: "entry-whole" }, marks(item), preview(item.text))
    : [
        h("span", { class: "entry-title" }, marks(item), item.title),
        h("span", { class: "entry-text" }, preview(item.text)),
      ];

/**
 * A row of the list, for a memory or a device note.
 * @param {string} path @param {Listed & {updated_at: string}} item
 * @param {string} where
 */
export function entry(path, item, where) {
  const current = `${currentPath()}/`.startsWith(`${path}/`);
  return h(
    "a",
    // Opening what is open changes no address, so nothing else would move the focus.
    {
      class: "entry",
      href: href(path),
      "aria-current": current,
      onClick: () => current && focusOn("main"),
    },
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
