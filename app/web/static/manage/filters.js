// Manage's filters and order. They are kept in the address.
import { timeOn } from "../core/format.js";
import { label } from "../core/labels.js";
import { setOptions } from "../core/route.js";
import { words } from "../core/words.js";
import { statusSwitch } from "../memories/list.js";
import { button } from "../ui/button.js";
import { TextField, select, selectField } from "../ui/fields.js";
import { SearchBox } from "../ui/search-box.js";
import { h, useState } from "../vendor/preact.js";

const t = words({
  q: ["Filter by title, content or tag", "按标题、正文或标签筛选"],
  more: ["Filters", "筛选"],
  tag: ["Exact tag", "指定标签"],
  only: ["Show", "只看"],
  all: ["All", "全部"],
  pinned: ["Pinned", "置顶"],
  expired: ["Expired", "已过期"],
  current: ["Not expired", "未过期"],
  since: ["Said from", "记录日期从"],
  until: ["Said until", "记录日期到"],
  clear: ["Clear the filters", "清除筛选"],
  sort: ["Sort", "排序"],
  created: ["Newest", "最新创建"],
  updated: ["Recently updated", "最近更新"],
});

const SORTS = /** @type {const} */ (["created", "updated", "title"]);
const KINDS = {
  all: {},
  pinned: { pinned: true },
  expired: { expired: true },
  current: { expired: false },
};
const KIND_NAMES = /** @type {(keyof typeof KINDS)[]} */ (Object.keys(KINDS));

/** @param {Route["options"]} options */
const kindIn = ({ only }) => KIND_NAMES.find((kind) => kind === only) ?? "all";

/** @param {Route["options"]} options */
export const sortIn = ({ sort }) => SORTS.find((each) => each === sort) ?? SORTS[0];

/** Nothing while the year is still being typed. @param {string} clock @param {string} day */
const bound = (clock, day = "") =>
  new Date(`${day}T${clock}`).getFullYear() > 1900 ? timeOn(day, clock) : undefined;

/** @param {Route} place */
export const filterIn = ({ scope, status, options }) => ({
  scope_id: scope,
  status,
  q: options.q,
  tag: options.tag,
  since: bound("00:00", options.since),
  until: bound("23:59:59.999", options.until),
  ...KINDS[kindIn(options)],
});

/** @param {{place: Route}} props */
export function Filters({ place }) {
  const { options } = place;
  const inUse = ["tag", "only", "since", "until"].filter((name) => options[name]);
  const [opened, setOpened] = useState(false);
  const open = opened || inUse.length > 0;

  /** @param {Route["options"]} changes */
  function change(changes) {
    setOpened(true);
    setOptions(changes);
  }

  function toggle() {
    setOptions(Object.fromEntries(inUse.map((name) => [name, ""])));
    setOpened(!open);
  }

  /** @param {"since" | "until"} name */
  const day = (name) =>
    h(TextField, {
      label: t(name),
      type: "date",
      value: options[name] ?? "",
      onInput: (value) => change({ [name]: value }),
    });

  return [
    h(
      "div",
      { class: "toolbar" },
      h(SearchBox, { label: t("q"), value: options.q ?? "", onSearch: (q) => setOptions({ q }) }),
      statusSwitch(place),
      select(
        t("sort"),
        sortIn(options),
        SORTS.map((sort) => [sort, sort === "title" ? label(sort) : t(sort)]),
        (sort) => setOptions({ sort }),
      ),
      button(t(inUse.length ? "clear" : "more"), { expanded: open, onClick: toggle }),
    ),
    open &&
      h(
        "div",
        { class: "field-row" },
        h(
          "label",
          { class: "field" },
          h("span", null, t("tag")),
          h(SearchBox, {
            label: t("tag"),
            value: options.tag ?? "",
            onSearch: (tag) => change({ tag }),
          }),
        ),
        selectField(
          t("only"),
          kindIn(options),
          KIND_NAMES.map((kind) => [kind, t(kind)]),
          (only) => change({ only: only === "all" ? "" : only }),
        ),
        day("since"),
        day("until"),
      ),
  ];
}
