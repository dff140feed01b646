import { useAction } from "../core/actions.js";
import { formatNumber } from "../core/format.js";
import { isWorkbench } from "../core/http.js";
import { focusOn } from "../core/keyboard.js";
import { label, toolLabel } from "../core/labels.js";
import { refresh, useLoad } from "../core/loading.js";
import { currentPath, go, href, replace, route } from "../core/route.js";
import { words } from "../core/words.js";
import { NoteList } from "../device/note-list.js";
import { countPending, pendingCount } from "../reviews/requests.js";
import { downloadExport } from "../transfer/export.js";
import { button } from "../ui/button.js";
import { fold, navRow, useFolds } from "../ui/navigation.js";
import { SearchBox } from "../ui/search-box.js";
import { whenLoaded } from "../ui/states.js";
import { h } from "../vendor/preact.js";
import { ScopeTree } from "./scope-tree.js";
import { hasList } from "./views.js";

const t = words({
  sidebar: ["Memory navigation", "记忆导航"],
  export: ["Export", "导出"],
  refresh: ["Refresh", "刷新"],
  search: ["Search memories", "搜索记忆"],
  tools: ["Tools", "工具"],
});

const COUNT_EVERY_SECONDS = 15;

/** @type {[Parameters<typeof toolLabel>[0], IconName][]} */
const TOOLS = [
  ["index", "Database"],
  ["status", "Activity"],
  ["recall", "Sparkles"],
  ["jobs", "Workflow"],
];

/** @param {{account: import("../core/loading.js").Loaded<Account>, place: Route}} props */
export function Sidebar({ account, place }) {
  const folds = useFolds();
  const exporting = useAction();
  const path = currentPath();
  // The open list of reviews keeps the count itself, so that the two agree.
  useLoad(countPending, [], path === "reviews" ? undefined : COUNT_EVERY_SECONDS);
  const pending = pendingCount.use();
  const readOnly = !account.data || account.data.me.read_only;

  /** @param {string} search */
  function onSearch(search) {
    // It comes after a pause, in which the address may have changed.
    const now = route.value;
    const move = now.search ? replace : go;
    if (search !== now.search) move(hasList(now) ? currentPath() : "", { search });
  }

  /** @param {"reviews" | "profile" | "conversations"} name @param {IconName} icon */
  const link = (name, icon) => ({
    icon,
    text: label(name),
    href: href(name),
    current: place.path[0] === name,
  });

  return h(
    "nav",
    { class: "sidebar", "aria-label": t("sidebar") },
    h(
      "div",
      { class: "sidebar-buttons" },
      button(label("newMemory"), {
        icon: "Plus",
        look: "primary",
        disabled: readOnly,
        onClick: () => go("new"),
      }),
      button(t("export"), {
        icon: "Download",
        look: "quiet",
        busy: exporting.busy,
        onClick: () => exporting.run(downloadExport),
      }),
      button(label("import"), {
        icon: "Upload",
        look: "quiet",
        disabled: readOnly,
        onClick: () => go("import"),
      }),
      button(t("refresh"), { icon: "RefreshCw", look: "quiet", onClick: refresh }),
    ),
    isWorkbench && h(NoteList, { place }),
    h(SearchBox, {
      label: t("search"),
      value: place.search,
      onSearch,
      onDown: () => focusOn(".entry"),
    }),
    h(
      "div",
      { class: "nav-group" },
      navRow(
        link("reviews", "Inbox"),
        pending > 0 && h("span", { class: "count urgent" }, formatNumber(pending)),
      ),
      navRow(link("profile", "BookUser")),
      navRow(link("conversations", "MessagesSquare")),
      fold(
        { icon: "Wrench", text: t("tools"), ...folds("tools", place.path[0] === "tools") },
        TOOLS.map(([tool, icon]) =>
          navRow({
            icon,
            text: toolLabel(tool),
            href: href(`tools/${tool}`),
            current: path === `tools/${tool}`,
          }),
        ),
      ),
    ),
    account.data
      ? h(ScopeTree, { account: account.data, place })
      : h(
          "div",
          { class: "narrow-only" },
          whenLoaded(account, () => null),
        ),
  );
}
