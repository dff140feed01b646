import { useAction } from "../core/actions.js";
import { api, body } from "../core/http.js";
import { label } from "../core/labels.js";
import { usePages } from "../core/loading.js";
import { words } from "../core/words.js";
import { button } from "../ui/button.js";
import { Difference } from "../ui/difference.js";
import { age, badge, meta, section, storedText } from "../ui/layout.js";
import { moreButton, whenLoaded } from "../ui/states.js";
import { toast } from "../ui/toasts.js";
import { h } from "../vendor/preact.js";
import { asSeen, changed } from "./requests.js";

const t = words({
  versions: ["Versions", "版本"],
  current: ["Current", "当前"],
  revert: ["Revert to this", "回到此版本"],
  done: ["Reverted to version {n}", "已回到第 {n} 版"],
  created: ["Created", "新建"],
  imported: ["Imported", "导入"],
  corrected: ["Corrected", "修正"],
  supplemented: ["Supplemented", "补充"],
  reverted: ["Reverted", "回退"],
  tagged: ["Tags changed", "改标签"],
  forgotten: ["Forgotten", "遗忘"],
  restored: ["Restored", "恢复"],
  promoted: ["Promoted", "提升"],
  merged: ["Merged", "合并"],
});

/** @param {{title: string, text: string, tags: string[]}} state */
const contentOf = ({ title, text, tags }) => JSON.stringify([title, text, tags]);

/** @param {{account: Account, memory: Memory}} props */
export function Versions({ account, memory }) {
  const path = { memory_id: memory.id };
  const list = usePages(
    (cursor) =>
      body(api.GET("/v1/memories/{memory_id}/versions", { params: { path, query: { cursor } } })),
    [memory.id],
  );
  const { run, busy } = useAction();
  const mayRevert = account.mayChange(memory) && memory.status === "active";

  /** @param {number} version */
  async function revert(version) {
    await changed(
      api.POST("/v1/memories/{memory_id}/versions/{version}/revert", {
        params: { ...asSeen(memory), path: { ...path, version } },
      }),
    );
    toast(t("done", { n: version }));
  }

  /** @param {Api<"Version">} version @param {Api<"Version"> | undefined} earlier */
  const item = (version, earlier) =>
    h(
      "li",
      { key: version.version },
      h(
        "header",
        null,
        h("strong", null, `v${version.version} · ${t(version.action)}`),
        version.version === memory.version && badge(t("current"), "accent"),
        meta(version.actor_name, age(version.created_at)),
        mayRevert &&
          contentOf(version) !== contentOf(memory) &&
          button(t("revert"), {
            icon: "Undo2",
            look: "quiet",
            busy,
            onClick: () => run(() => revert(version.version)),
          }),
      ),
      version.reason && h("p", { class: "hint" }, version.reason),
      earlier ? changes(account, earlier, version) : storedText(version.text),
    );

  return section(
    t("versions"),
    whenLoaded(list, ({ items }) =>
      h(
        "ol",
        { class: "timeline" },
        items.map((version, index) => item(version, items[index + 1])),
      ),
    ),
    moreButton(list),
  );
}

/** @param {Account} account @param {Api<"Version">} old @param {Api<"Version">} now */
function changes(account, old, now) {
  /** @param {string} name @param {string} before @param {string} after */
  const change = (name, before, after) =>
    before !== after &&
    h("div", { class: "field-change" }, h("span", null, name), h(Difference, { before, after }));
  // A title that is only the text's start changes with it, and would say the same twice.
  const titled = ![old, now].every(({ title, text }) => text.startsWith(title.replace(/…$/, "")));
  return [
    old.text !== now.text && h(Difference, { before: old.text, after: now.text }),
    (titled || old.text === now.text) && change(label("title"), old.title, now.title),
    change(label("tags"), old.tags.join(", "), now.tags.join(", ")),
    old.scope_id !== now.scope_id &&
      h(
        "p",
        { class: "hint" },
        `${account.pathOf(old.scope_id)} → ${account.pathOf(now.scope_id)}`,
      ),
  ];
}
