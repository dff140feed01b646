import { useAction } from "../core/actions.js";
import { api, body } from "../core/http.js";
import { label } from "../core/labels.js";
import { usePages } from "../core/loading.js";
import { words } from "../core/words.js";
import { button } from "../ui/button.js";
import { Difference } from "../ui/difference.js";
import { age, badge, disclosure, meta, section, storedText } from "../ui/layout.js";
import { moreButton, whenLoaded } from "../ui/states.js";
import { toast } from "../ui/toasts.js";
import { h } from "../vendor/preact.js";
import { spelled } from "./form.js";
import { asSeen, changed } from "./requests.js";
import { FIELDS, asTyped } from "./typed.js";

const t = words({
  versions: ["Versions", "版本"],
  current: ["Current", "当前"],
  revert: ["Revert to this", "回到此版本"],
  done: ["Reverted to version {n}", "已回到第 {n} 版"],
  plain: ["This version in full", "这个版本的全文"],
  other: [
    "The history of the memory from {scope} that was merged into this one",
    "从“{scope}”并入的那条记忆的历史",
  ],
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

/** @param {import("./typed.js").Content} state */
const contentOf = (state) => JSON.stringify(asTyped(state));

/**
 * Take the first version off a history, newest first. A merge files the other memory's versions
 * just beneath itself; all of them were written in lower scopes.
 * @param {Api<"Version">[]} history
 */
function takeNewest([version, ...older]) {
  const own = older.findIndex(({ scope_id }) => scope_id === version.scope_id);
  const count = version.action !== "merged" ? 0 : own < 0 ? older.length : own;
  return { version, absorbed: older.slice(0, count), older: older.slice(count) };
}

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

  /** @param {Api<"Version">[]} history @returns {Children} */
  function timeline(history) {
    const items = [];
    while (history.length) {
      const step = takeNewest(history);
      items.push(item(step));
      history = step.older;
    }
    return h("ol", { class: "timeline" }, items);
  }

  /** @param {ReturnType<typeof takeNewest>} step */
  const item = ({ version, absorbed, older: [earlier] }) =>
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
      earlier && earlier.text !== version.text && disclosure(t("plain"), storedText(version.text)),
      absorbed.length > 0 &&
        h(
          "div",
          { class: "card panel stack", role: "group" },
          h("p", { class: "hint" }, t("other", { scope: account.pathOf(absorbed[0].scope_id) })),
          timeline(absorbed),
        ),
    );

  return section(
    t("versions"),
    whenLoaded(list, ({ items }) => timeline(items)),
    moreButton(list),
  );
}

/** @param {Account} account @param {Api<"Version">} old @param {Api<"Version">} now */
function changes(account, old, now) {
  const [before, after] = [asTyped(old), asTyped(now)];
  const reworded = old.text !== now.text;
  // New words bring a new date with them, which the version's own time says already.
  const names = FIELDS.filter(
    (name) => before[name] !== after[name] && name !== "text" && !(reworded && name === "said_at"),
  );
  return [
    reworded && h(Difference, { before: old.text, after: now.text }),
    names.map((name) =>
      h(
        "div",
        { class: "field-change" },
        h("span", null, label(name)),
        h(Difference, { before: spelled(before[name]), after: spelled(after[name]) }),
      ),
    ),
    old.scope_id !== now.scope_id &&
      h(
        "p",
        { class: "hint" },
        `${account.pathOf(old.scope_id)} → ${account.pathOf(now.scope_id)}`,
      ),
  ];
}
