import { useAction } from "../core/actions.js";
import { collect } from "../core/http.js";
import { focusOn, moveFocus } from "../core/keyboard.js";
import { label } from "../core/labels.js";
import { BATCH_IDS } from "../core/limits.js";
import { usePages } from "../core/loading.js";
import { href } from "../core/route.js";
import { words } from "../core/words.js";
import { summary } from "../memories/entry.js";
import { pagesOf } from "../memories/requests.js";
import { checkbox } from "../ui/fields.js";
import { icon } from "../ui/icon.js";
import { age, shortcuts, tagList, view } from "../ui/layout.js";
import { longList } from "../ui/long-list.js";
import { useSelection } from "../ui/selection.js";
import { empty, whenLoaded } from "../ui/states.js";
import { toast } from "../ui/toasts.js";
import { h, useLayoutEffect } from "../vendor/preact.js";
import { BatchBar } from "./batch-bar.js";
import { Filters, filterIn, sortIn } from "./filters.js";

const t = words({
  title: ["Manage memories", "管理记忆"],
  move: ["move", "选择"],
  space: ["Space", "空格"],
  tick: ["tick", "勾选"],
  act: ["batch actions", "批量操作"],
  all: ["Select all", "全选"],
  capped: [
    "A batch holds at most {n}, so the first {n} are selected.",
    "一次最多处理 {n} 条，已选中前 {n} 条。",
  ],
  none: ["No memories match", "没有符合条件的记忆"],
  advice: ["Change the filter, the status or the scope.", "换个筛选条件、状态或层级试试。"],
});

const ROW_HEIGHT = 64;

/** How far the list was scrolled when a row was opened. */
let left = { address: "", scrollTop: 0 };

/** @param {{account: Account, place: Route}} props */
export function Manage({ account, place }) {
  const filter = filterIn(place);
  const sort = sortIn(place.options);
  const pages = pagesOf({ ...filter, sort });
  const list = usePages(pages, [filter, sort]);
  /** @param {Memory[]} memories */
  const writableOf = (memories) => memories.filter((memory) => account.mayChange(memory));
  const selection = useSelection(JSON.stringify(filter), list.data?.items);
  const { run } = useAction();

  useLayoutEffect(() => {
    const [main, address] = [document.querySelector("main"), location.hash];
    if (!main || !list.data) return;
    if (left.address === address) main.scrollTop = left.scrollTop;
    const note = () => location.hash === address && (left = { address, scrollTop: main.scrollTop });
    main.addEventListener("scroll", note, { passive: true });
    return () => main.removeEventListener("scroll", note);
  }, [Boolean(list.data)]);

  async function selectAll() {
    const page = await collect(pages, (items) => writableOf(items).length >= BATCH_IDS);
    const writable = writableOf(page.items);
    list.update(() => page);
    selection.replace(writable.slice(0, BATCH_IDS));
    if (page.next_cursor || writable.length > BATCH_IDS) toast(t("capped", { n: BATCH_IDS }));
  }

  /** @param {KeyboardEvent} event */
  function onKeyDown(event) {
    moveFocus(event, "input");
    if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement)) return;
    // Or the same key would press the button.
    event.preventDefault();
    focusOn(".batch-bar button:enabled");
  }

  /** @param {Page<Memory>} page */
  function table(page) {
    const writable = writableOf(page.items);
    const some = selection.chosen.length > 0;
    const all = some && writable.every(selection.has);
    return h(
      "div",
      { class: "card manage-table", onKeyDown },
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
      tools: shortcuts({ "↑↓": t("move"), [t("space")]: t("tick"), "↵": t("act") }),
      wide: true,
    },
    h(Filters, { place }),
    whenLoaded(list, (page) =>
      page.items.length ? table(page) : empty("Search", t("none"), t("advice")),
    ),
    selection.chosen.length > 0 && h(BatchBar, { selection, status: place.status }),
  );
}

/** @param {Account} account @param {Memory} memory @param {import("../ui/selection.js").Selection} selection */
function memoryRow(account, memory, { has, atFault, toggle }) {
  const checked = has(memory);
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
