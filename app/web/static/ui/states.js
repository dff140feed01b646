// What stands in for content: loading, empty, failed.
import { explain, problemOf, worded } from "../core/errors.js";
import { refresh } from "../core/loading.js";
import { words } from "../core/words.js";
import { Fragment, h } from "../vendor/preact.js";
import { actions, button } from "./button.js";
import { icon } from "./icon.js";

const t = words({
  loading: ["Loading…", "正在加载…"],
  failed: ["This could not be loaded", "没能加载"],
  retry: ["Try again", "重试"],
  more: ["Show more", "显示更多"],
});

export const loading = () => h("p", { class: "loading" }, t("loading"));

/** @param {IconName} picture @param {string} title @param {string} advice @param {Children[]} buttons */
export function empty(picture, title, advice, ...buttons) {
  return h(
    "div",
    { class: "empty" },
    h("div", { class: "empty-picture" }, icon(picture)),
    h("h2", null, title),
    h("p", null, advice),
    buttons.some(Boolean) && actions(...buttons),
  );
}

/** @param {Tone} tone @param {Children[]} content */
export function notice(tone, ...content) {
  return h(
    "div",
    { class: `notice ${tone}`, role: tone === "bad" ? "alert" : "note" },
    icon(tone === "good" ? "Check" : "CircleAlert"),
    h("div", null, ...content),
  );
}

/** @param {unknown} error */
export function errorNotice(error) {
  const problem = problemOf(error);
  // Files go wrong in more ways than the page has sentences for.
  const particulars = problem?.code === "bad_file" && recorded(problem.detail ?? "");
  return error ? notice("bad", explain(error), particulars) : null;
}

/** @param {string} detail The server's own words. */
const recorded = (detail) => h("p", { class: "hint", lang: "en" }, detail);

/**
 * A failure in the background: in the page's language, then as the server recorded it.
 * @param {string | null | undefined} code @param {string} detail
 */
export function cause(code, detail) {
  const sentence = worded(code);
  return sentence ? [h("p", null, sentence), recorded(detail)] : detail;
}

/**
 * Draw data once it is there. A failed reload keeps it on show, unless it is gone for good.
 * @template T
 * @param {import("../core/loading.js").Loaded<T>} loaded
 * @param {(data: T) => Children} draw
 */
export function whenLoaded({ data, error }, draw) {
  if (data !== undefined && problemOf(error)?.code !== "not_found") {
    return h(Fragment, null, errorNotice(error), draw(data));
  }
  if (!error) return loading();
  const retry = button(t("retry"), { icon: "RefreshCw", onClick: refresh });
  return h("div", { role: "alert" }, empty("CircleAlert", t("failed"), explain(error), retry));
}

/** @param {{data?: Page<unknown>, more: () => void}} list */
export const moreButton = ({ data, more }) =>
  data?.next_cursor && actions(button(t("more"), { onClick: more }));
