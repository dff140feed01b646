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
  bar: ["Batch actions", "批量操作"],
  selected: ["{n} selected", "已选 {n} 条"],
  clear: ["Clear the selection", "取消选择"],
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
  unchanged: ["Nothing was changed. ", "没有做任何修改。"],
  dropFaulty: ["Deselect the {n} at fault", "取消选择有问题的 {n} 条"],
});

/** @param {Api<"BatchAction">} action @param {string[]} ids @param {string[]} [tags] */
async function send(action, ids, tags) {
  const { items } = await body(api.POST("/v1/memories/batch", { body: { action, ids, tags } }));
  const undo = action === "forget" ? () => attempt(() => send("restore", ids)) : undefined;
  toast(t(action, { n: ids.length }), { undo });
  return items;
}

/** @param {{selection: import("./selection.js").Selection, status: Api<"MemoryStatus">}} props */
export function BatchBar({ selection, status }) {
  const { run, busy, error } = useAction({ inline: true });
  const [tags, setTags] = useState(/** @type {string | null} */ (null));
  const ids = [...selection.chosen.keys()];
  const faulty = selection.atFault.filter((id) => selection.chosen.has(id));
  const active = status === "active";

  /** @param {Api<"BatchAction">} action */
  const apply = (action) =>
    run(async () => {
      const tagging = action.endsWith("_tags");
      try {
        const changed = await send(action, ids, tagging ? splitTags(tags ?? "") : undefined);
        selection.replace(tagging ? changed : []);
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
    selection.replace([...selection.chosen.values()].filter(({ id }) => !faulty.includes(id)));

  const noTags = splitTags(tags ?? "").length === 0;
  const settled = selection.atFault.length === 0 && problemOf(error)?.ids;
  return h(
    "section",
    { class: "batch-bar card stack", "aria-label": t("bar") },
    Boolean(error) &&
      !settled &&
      notice(
        "bad",
        h("p", null, faulty.length > 0 && t("unchanged"), explain(error)),
        faulty.length > 0 && button(t("dropFaulty", { n: faulty.length }), { onClick: dropFaulty }),
      ),
    actions(
      h("strong", null, t("selected", { n: ids.length })),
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
      button(t("clear"), { icon: "X", iconOnly: true, onClick: () => selection.replace([]) }),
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
