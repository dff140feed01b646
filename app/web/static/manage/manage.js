import { useAction } from "../core/actions.js";
import { collect } from "../core/http.js";
import { label } from "../core/labels.js";
import { BATCH_IDS } from "../core/limits.js";
import { usePages } from "../core/loading.js";
import { href } from "../core/route.js";
import { words } from "../core/words.js";
import { summary } from "../memories/entry.js";
import { statusSwitch } from "../memories/list.js";
import { pagesOf } from "../memories/requests.js";
import { checkbox, select } from "../ui/fields.js";
import { icon } from "../ui/icon.js";
import { age, tagList, view } from "../ui/layout.js";
import { longList } from "../ui/long-list.js";
import { SearchBox } from "../ui/search-box.js";
import { empty, whenLoaded } from "../ui/states.js";
import { toast } from "../ui/toasts.js";
import { h, useState } from "../vendor/preact.js";
import { BatchBar } from "./batch-bar.js";
import { useSelection } from "./selection.js";

const t = words({
  title: ["Manage memories", "管理记忆"],
  filter: ["Filter by title, content or tag", "按标题、正文或标签筛选"],
  sort: ["Sort", "排序"],
  created: ["Newest", "最新创建"],
  updated: ["Recently updated", "最近更新"],
  all: ["Select all", "全选"],
  capped: [
    "A batch holds at most {n}, so the first {n} are selected.",
    "一次最多处理 {n} 条，已选中前 {n} 条。",
  ],
  none: ["No memories match", "没有符合条件的记忆"],
  advice: ["Change the filter, the status or the scope.", "换个筛选条件、状态或层级试试。"],
});

const ROW_HEIGHT = 64;

/** @param {{account: Account, place: Route}} props */
export function Manage({ account, place }) {
  const [q, setQ] = useState("");
  const [sort, setSort] = useState(/** @type {Api<"MemorySort">} */ ("created"));
  const pages = pagesOf({ scope_id: place.scope, status: place.status, q: q || undefined, sort });
  const list = usePages(pages, [place.scope, place.status, q, sort]);
  const selection = useSelection([place.scope, place.status, q]);
  const { run } = useAction();

  async function selectAll() {
    /** @param {string} [cursor] */
    async function writablePage(cursor) {
      const page = await pages(cursor);
      return { ...page, items: page.items.filter((memory) => account.mayChange(memory)) };
    }
    const { items, next_cursor } = await collect(writablePage, BATCH_IDS);
    selection.replace(items.slice(0, BATCH_IDS));
    if (next_cursor || items.length > BATCH_IDS) toast(t("capped", { n: BATCH_IDS }));
  }

  /** @param {Page<Memory>} page */
  function table(page) {
    const writable = page.items.filter((memory) => account.mayChange(memory));
    const some = selection.chosen.size > 0;
    const all = some && writable.every(({ id }) => selection.chosen.has(id));
    return h(
      "div",
      { class: "card manage-table" },
      h(
        "div",
        { class: "manage-row manage-head" },
        h(
          "label",
          null,
          writable.length > 0 &&
            checkbox(t("all"), all, () => (some ? selection.replace([]) : run(selectAll)), {
              indeterminate: some && !all,
            }),
        ),
        h("span", { role: "status" }, label("count", { n: page.total })),
        [label("tags"), label("scope"), label("updated")].map((name) =>
          h("span", { class: "wide-only" }, name),
        ),
      ),
      longList({
        page,
        more: list.more,
        rowHeight: ROW_HEIGHT,
        label: t("title"),
        draw: (memory) => memoryRow(account, memory, selection),
      }),
    );
  }

  return view(
    {
      title: t("title"),
      about: place.scope ? account.pathOf(place.scope) : label("allScopes"),
      wide: true,
    },
    h(
      "div",
      { class: "toolbar" },
      h(SearchBox, { label: t("filter"), value: q, onSearch: setQ }),
      statusSwitch(place),
      select(
        t("sort"),
        sort,
        [
          ["created", t("created")],
          ["updated", t("updated")],
          ["title", label("title")],
        ],
        setSort,
      ),
    ),
    whenLoaded(list, (page) =>
      page.items.length ? table(page) : empty("Search", t("none"), t("advice")),
    ),
    selection.chosen.size > 0 && h(BatchBar, { selection, status: place.status }),
  );
}

/** @param {Account} account @param {Memory} memory @param {import("./selection.js").Selection} selection */
function memoryRow(account, memory, { chosen, atFault, toggle }) {
  const checked = chosen.has(memory.id);
  return h(
    "div",
    {
      class: `manage-row ${checked ? "chosen" : ""} ${checked && atFault.includes(memory.id) ? "at-fault" : ""}`,
    },
    account.mayChange(memory)
      ? h(
          "label",
          null,
          checkbox(memory.title, checked, () => toggle(memory)),
        )
      : h("span", { class: "row-mark" }, icon("Eye", label("readOnly"))),
    h("a", { href: href(`memories/${memory.id}`) }, summary(memory)),
    [tagList(memory.tags), account.pathOf(memory.scope_id), age(memory.updated_at)].map((cell) =>
      h("span", { class: "wide-only hint" }, cell),
    ),
  );
}
