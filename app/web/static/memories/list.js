import { label } from "../core/labels.js";
import { usePages } from "../core/loading.js";
import { currentPath, go, href } from "../core/route.js";
import { words } from "../core/words.js";
import { button, segments } from "../ui/button.js";
import { longList } from "../ui/long-list.js";
import { empty, whenLoaded } from "../ui/states.js";
import { h } from "../vendor/preact.js";
import { ENTRY_HEIGHT, entry, listPane } from "./entry.js";
import { pagesOf } from "./requests.js";

const t = words({
  list: ["Memory list", "记忆列表"],
  manage: ["Manage", "管理"],
  active: ["No memories here yet", "这里还没有记忆"],
  activeAdvice: [
    "What you save, and what your agent learns, shows up here.",
    "你保存的和 agent 学到的内容会出现在这里。",
  ],
  forgotten: ["Nothing forgotten", "没有已遗忘的记忆"],
  forgottenAdvice: [
    "A memory that you forget waits here, where you can restore it.",
    "遗忘的记忆会留在这里，随时可以恢复。",
  ],
});

/** @param {Route} place */
export const statusSwitch = ({ status }) =>
  segments(
    label("status"),
    status,
    [
      ["active", label("active")],
      ["forgotten", label("forgotten")],
    ],
    (status) => go(currentPath(), { status }),
  );

/** @param {{account: Account, place: Route}} props */
export function MemoryList({ account, place }) {
  const { scope, status } = place;
  const list = usePages(pagesOf({ scope_id: scope, status, sort: "updated" }), [scope, status]);
  return listPane(
    t("list"),
    [
      h(
        "div",
        { class: "list-title" },
        h("h2", null, scope ? account.nameOf(scope) : label("allScopes")),
        h("span", { class: "hint" }, list.data && label("count", { n: list.data.total })),
      ),
      statusSwitch(place),
      button(t("manage"), { icon: "ListChecks", iconOnly: true, href: href("manage") }),
    ],
    whenLoaded(list, (page) =>
      page.items.length
        ? longList({
            page,
            more: list.more,
            rowHeight: ENTRY_HEIGHT,
            label: label(status),
            draw: (memory) =>
              entry(`memories/${memory.id}`, memory, account.pathOf(memory.scope_id)),
          })
        : empty(status === "active" ? "Layers" : "EyeOff", t(status), t(`${status}Advice`)),
    ),
  );
}
