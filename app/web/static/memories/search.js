import { api, body, isWorkbench } from "../core/http.js";
import { label, noteLabel } from "../core/labels.js";
import { useLoad } from "../core/loading.js";
import { currentPath, href } from "../core/route.js";
import { words } from "../core/words.js";
import { listNotes, notePath } from "../device/requests.js";
import { button } from "../ui/button.js";
import { empty, whenLoaded } from "../ui/states.js";
import { h } from "../vendor/preact.js";
import { entry, listPane } from "./entry.js";

const t = words({
  results: ["Search results", "搜索结果"],
  count: ["{n} {result|results}", "{n} 条结果"],
  clear: ["Clear the search", "清除搜索"],
  none: ["Nothing found", "没有找到"],
  advice: [
    "Try other words. Forgotten memories are not searched.",
    "换个说法试试。已遗忘的记忆不会被搜到。",
  ],
});

/** @param {{account: Account | undefined, place: Route}} props */
export function SearchResults({ account, place: { search: query } }) {
  const found = useLoad(
    () => body(api.GET("/v1/search", { params: { query: { query } } })),
    [query],
  );
  const notes =
    useLoad(async () => (isWorkbench ? (await listNotes(query)).items : []), [query]).data ?? [];
  const total = notes.length + (found.data?.items.length ?? 0);
  return listPane(
    t("results"),
    [
      h(
        "div",
        { class: "list-title" },
        h("h2", null, t("results")),
        h("span", { class: "hint", role: "status" }, found.data && t("count", { n: total })),
      ),
      button(t("clear"), { icon: "X", iconOnly: true, href: href(currentPath(), { search: "" }) }),
    ],
    notes.map((note) => entry(notePath(note), note, label("device"))),
    whenLoaded(found, (result) => [
      result.items.map((hit) =>
        entry(`memories/${hit.id}`, hit, account?.pathOf(hit.scope_id) ?? ""),
      ),
      total === 0 && empty("Search", t("none"), t("advice")),
      result.notes.map((note) => h("p", { class: "hint list-note" }, noteLabel(note))),
    ]),
  );
}
