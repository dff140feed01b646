import { useAction } from "../core/actions.js";
import { keepDraft, useDraft } from "../core/drafts.js";
import { ApiError, problemOf } from "../core/errors.js";
import { currentPath, replace } from "../core/route.js";
import { words } from "../core/words.js";
import { Form, TextField } from "../ui/fields.js";
import { view } from "../ui/layout.js";
import { toast } from "../ui/toasts.js";
import { h } from "../vendor/preact.js";
import { clash, formEnd, memoryFields } from "./form.js";
import { getMemory, update } from "./requests.js";
import { FIELDS, asTyped, changesIn, rebased } from "./typed.js";

/** @typedef {import("./typed.js").Typed} Typed */

const t = words({
  title: ["Correct this memory", "修正记忆"],
  about: ["{scope} · The old content stays in its versions.", "{scope} · 旧内容会留在版本历史里。"],
  reason: ["Reason", "原因"],
  reasonHint: ["Optional: shown with this version", "可以不填，会显示在这个版本旁边"],
  clash: [
    "Someone changed this memory while you were editing. The form now has their changes, except where you changed the same field. Theirs stays in the versions.",
    "你编辑的时候，有人改了这条记忆。表单里已并入对方的修改；双方都改了的地方保留你写的。对方的内容会留在版本历史里。",
  ],
  corrected: ["Corrected", "已修正"],
  typedOn: [
    "Saved. What you typed while it was being saved is still in the form.",
    "已保存。保存期间新输入的内容还在表单里，尚未保存。",
  ],
});

/** `overtaken` is what the edit began from, once someone else has saved. @param {Memory} base */
const editOf = (base) => ({
  ...asTyped(base),
  reason: "",
  base,
  overtaken: /** @type {Memory | null} */ (null),
});

/**
 * What was typed during a save becomes an edit of the saved memory.
 * @param {Memory} saved @param {Typed} sent @param {Typed} latest
 */
export function carryOn(saved, sent, latest) {
  const later = FIELDS.filter((name) => latest[name] !== sent[name]);
  const edit = { ...editOf(saved), ...Object.fromEntries(later.map((n) => [n, latest[n]])) };
  keepDraft(saved.id, edit);
  toast(t("typedOn"));
  return edit;
}

/** @param {{account: Account, memory: Memory}} props */
export function Correct({ account, memory }) {
  const draft = useDraft(memory.id, editOf(memory));
  const action = useAction({ inline: true });
  const path = `memories/${memory.id}`;

  function leave() {
    draft.discard();
    if (currentPath() === `${path}/edit`) replace(path);
  }

  async function save() {
    const sent = draft.value;
    const { base } = sent;
    const changes = { ...changesIn(sent, base), reason: sent.reason.trim() || undefined };
    try {
      const saved = await update(base, changes);
      if (saved.version === base.version) throw new ApiError({ code: "unchanged" });
      if (draft.latest() !== sent) return draft.change(carryOn(saved, sent, draft.latest()));
    } catch (error) {
      if (problemOf(error)?.code !== "stale_version") throw error;
      const theirs = await getMemory(memory.id);
      const merged = rebased(draft.latest(), base, theirs);
      return draft.change({ ...merged, base: theirs, overtaken: base });
    }
    toast(t("corrected"));
    leave();
  }

  /** @param {Memory} overtaken */
  function comparison(overtaken) {
    const [before, theirs] = [asTyped(overtaken), asTyped(draft.value.base)];
    const touched = FIELDS.filter(
      (name) => theirs[name] !== before[name] || theirs[name] !== draft.value[name],
    );
    return clash(t("clash"), touched, theirs, draft.value);
  }

  const { overtaken } = draft.value;
  return view(
    { title: t("title"), about: t("about", { scope: account.pathOf(memory.scope_id) }) },
    h(
      Form,
      { onSubmit: () => action.run(save) },
      memoryFields(draft),
      h(TextField, {
        label: t("reason"),
        hint: t("reasonHint"),
        value: draft.value.reason,
        onInput: (reason) => draft.change({ reason }),
      }),
      overtaken && comparison(overtaken),
      formEnd(action, leave, Boolean(overtaken)),
    ),
  );
}
