import { attempt, useAction } from "../core/actions.js";
import { explain, problemOf } from "../core/errors.js";
import { splitTags } from "../core/format.js";
import { api, body } from "../core/http.js";
import { label } from "../core/labels.js";
import { words } from "../core/words.js";
import { actions, button } from "../ui/button.js";
import { ask } from "../ui/dialog.js";
import { Form, TextField } from "../ui/fields.js";
import { notice } from "../ui/states.js";
import { toast } from "../ui/toasts.js";
import { h, useState } from "../vendor/preact.js";

const t = words({
  addTags: ["Add", "添加"],
  removeTags: ["Remove", "移除"],
  promoteThem: ["Promote {n} {memory|memories}?", "提升 {n} 条记忆？"],
  promoteText: [
    "Each moves one level up, and cannot be moved back down.",
    "每条都会移到各自的上一级，提升后不能再降回来。",
  ],
  forget: ["Forgot {n} {memory|memories}", "已遗忘 {n} 条"],
  restore: ["Restored {n} {memory|memories}", "已恢复 {n} 条"],
  promote: ["Promoted {n} {memory|memories}", "已提升 {n} 条"],
  add_tags: ["Tagged {n} {memory|memories}", "已给 {n} 条添加标签"],
  remove_tags: ["Untagged {n} {memory|memories}", "已从 {n} 条移除标签"],
  needless: ["; {n} needed no change", "；另有 {n} 条无需改动"],
  merged: ["; {n} merged with the same text there", "；其中 {n} 条与那里相同的内容合并"],
  overtaken: [
    "; {n} changed since, and {was|were} left alone",
    "；另有 {n} 条之后又被改过，保持不变",
  ],
  unchanged: ["Nothing was changed. ", "没有做任何修改。"],
  dropFaulty: ["Deselect the {n} at fault", "取消选择有问题的 {n} 条"],
});

/** @param {Api<"Batch">} batch */
const post = (batch) => body(api.POST("/v1/memories/batch", { body: batch }));

/** @param {string} done @param {"needless" | "merged" | "overtaken"} rest @param {number} n */
const report = (done, rest, n) => done + (n ? t(rest, { n }) : "");

/** @param {Api<"BatchAction">} action @param {string[]} ids @param {string[]} [tags] */
async function send(action, ids, tags) {
  const result = await post({ action, ids, tags });
  if (action === "promote") {
    const merged = ids.filter((id) => !result.items.some((memory) => memory.id === id));
    return toast(report(t(action, { n: ids.length }), "merged", merged.length));
  }
  const changed = result.items.filter(({ id }) => result.changed.includes(id));
  const n = changed.length;
  const undo = action === "forget" && n ? () => attempt(() => unforget(changed)) : undefined;
  toast(report(t(action, { n }), "needless", ids.length - n), { undo });
}

/** Those that anyone has changed since are left as they are. @param {Memory[]} forgotten */
async function unforget(forgotten) {
  const versions = Object.fromEntries(forgotten.map(({ id, version }) => [id, version]));
  const { changed } = await post({ action: "restore", ids: Object.keys(versions), versions });
  const n = changed.length;
  toast(report(t("restore", { n }), "overtaken", forgotten.length - n));
}

/** @param {{selection: import("../ui/selection.js").Selection, status: Api<"MemoryStatus">}} props */
export function BatchBar({ selection, status }) {
  const { run, busy, error } = useAction({ inline: true });
  const [tags, setTags] = useState(/** @type {string | null} */ (null));
  const ids = selection.chosen.map(({ id }) => id);
  const faulty = selection.atFault.filter((id) => ids.includes(id));
  const typed = splitTags(
    tags ?? "",
    selection.chosen.flatMap((memory) => memory.tags),
  );
  const active = status === "active";

  /** @param {Api<"BatchAction">} action */
  const apply = (action) =>
    run(async () => {
      const tagging = action.endsWith("_tags");
      try {
        await send(action, ids, tagging ? typed : undefined);
        if (!tagging) selection.replace([]);
        setTags(null);
      } catch (error) {
        selection.blame(problemOf(error)?.ids ?? []);
        throw error;
      }
    });

  const promote = () =>
    ask({
      title: t("promoteThem", { n: ids.length }),
      text: t("promoteText"),
      confirm: label("promote"),
      action: () => apply("promote"),
    });

  const dropFaulty = () =>
    selection.replace(selection.chosen.filter(({ id }) => !faulty.includes(id)));

  const noTags = typed.length === 0;
  const settled = selection.atFault.length === 0 && problemOf(error)?.ids;
  return h(
    "section",
    { class: "batch-bar card stack", "aria-label": label("batch") },
    Boolean(error) &&
      !settled &&
      notice(
        "bad",
        h("p", null, faulty.length > 0 && t("unchanged"), explain(error)),
        faulty.length > 0 && button(t("dropFaulty", { n: faulty.length }), { onClick: dropFaulty }),
      ),
    actions(
      h("strong", null, label("selected", { n: ids.length })),
      button(label("forget"), {
        icon: "EyeOff",
        busy,
        disabled: !active,
        onClick: () => apply("forget"),
      }),
      button(label("restore"), {
        icon: "ArchiveRestore",
        busy,
        disabled: active,
        onClick: () => apply("restore"),
      }),
      button(label("promote"), {
        icon: "ArrowUpFromLine",
        busy,
        disabled: !active,
        onClick: promote,
      }),
      button(label("tags"), {
        icon: "Tag",
        expanded: tags !== null,
        onClick: () => setTags(tags === null ? "" : null),
      }),
      button(label("deselect"), {
        icon: "X",
        iconOnly: true,
        onClick: () => selection.replace([]),
      }),
    ),
    tags !== null &&
      h(
        Form,
        { class: "inline-form", onSubmit: () => apply("add_tags"), onCancel: () => setTags(null) },
        h(TextField, { label: label("tags"), value: tags, onInput: setTags, focused: true }),
        button(t("addTags"), { submit: true, look: "primary", disabled: noTags }),
        button(t("removeTags"), { disabled: noTags, onClick: () => apply("remove_tags") }),
      ),
  );
}
