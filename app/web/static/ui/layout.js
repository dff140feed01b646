// The small pieces that views are laid out with.
import { formatAge, formatTime } from "../core/format.js";
import { href } from "../core/route.js";
import { h } from "../vendor/preact.js";

/**
 * @param {{title: string, about?: string, above?: Children, tools?: Children, wide?: boolean}} head
 * @param {Children[]} content
 */
export function view({ title, about, above, tools, wide }, ...content) {
  return h(
    "div",
    { class: `view ${wide ? "wide" : ""}` },
    h(
      "header",
      { class: "view-head" },
      h("div", null, above, h("h1", null, title), about && h("p", { class: "muted" }, about)),
      tools,
    ),
    ...content,
  );
}

/** @param {string} title @param {Children[]} content */
export const section = (title, ...content) =>
  h("section", { class: "section", "aria-label": title }, h("h2", null, title), ...content);

/** @param {string} text @param {Tone} tone */
export const badge = (text, tone = "plain") => h("span", { class: `badge ${tone}` }, text);

/** Each leads to the memories that have it. @param {string[]} tags */
export const tagList = (tags) =>
  h(
    "span",
    { class: "tags" },
    tags.map((tag) => h("a", { class: "tag", href: href("manage", { options: { tag } }) }, tag)),
  );

/** @param {Record<string, string>} keys What each does. */
export const shortcuts = (keys) =>
  h(
    "p",
    { class: "shortcuts hint wide-only" },
    Object.entries(keys).map(([key, meaning]) => h("span", null, h("kbd", null, key), meaning)),
  );

/** @param {Children} summary @param {Children[]} content */
export const disclosure = (summary, ...content) =>
  h("details", { class: "disclosure" }, h("summary", null, summary), ...content);

/** @param {string} time */
export const age = (time) =>
  h("time", { dateTime: time, title: formatTime(time) }, formatAge(time));

/** @param {Children[]} parts */
export const meta = (...parts) =>
  h(
    "span",
    { class: "meta" },
    parts.filter(Boolean).map((part) => h("span", null, part)),
  );

/** @param {Children} text */
export const storedText = (text) => h("p", { class: "stored-text" }, text);

/** @param {[name: string, value: Children][]} pairs Those without a value are left out. */
export function facts(pairs) {
  const given = pairs.filter(([, value]) => value);
  return h(
    "dl",
    { class: "facts card" },
    given.map(([name, value]) => h("div", null, h("dt", null, name), h("dd", null, value))),
  );
}

/** @param {[name: string, number: string][]} pairs */
export const figures = (pairs) =>
  h(
    "dl",
    { class: "figures" },
    pairs.map(([name, number]) =>
      h("div", { class: "card" }, h("dt", null, name), h("dd", null, number)),
    ),
  );

/** @param {Children[]} items */
export const rows = (...items) => h("ul", { class: "rows card" }, ...items);

/** @param {{key: string, title: Children, about?: Children}} head @param {Children[]} controls */
export function row({ key, title, about }, ...controls) {
  return h(
    "li",
    { key, class: "row" },
    h(
      "div",
      { class: "row-text" },
      h("div", { class: "row-title" }, title),
      about && h("div", { class: "hint" }, about),
    ),
    h("div", { class: "actions" }, ...controls),
  );
}
