import { useAction } from "../core/actions.js";
import { useDraft } from "../core/drafts.js";
import { problemOf } from "../core/errors.js";
import { splitTags } from "../core/format.js";
import { api } from "../core/http.js";
import { replace } from "../core/route.js";
import { words } from "../core/words.js";
import { Form, TextField } from "../ui/fields.js";
import { view } from "../ui/layout.js";
import { toast } from "../ui/toasts.js";
import { h, useState } from "../vendor/preact.js";
import { clash, formEnd, tagsField, titleAndText } from "./form.js";
import { asSeen, changed, getMemory } from "./requests.js";

const t = words({
  title: ["Correct this memory", "修正记忆"],
  about: ["{scope} · The old content stays in its versions.", "{scope} · 旧内容会留在版本历史里。"],
  reason: ["Reason", "原因"],
  reasonHint: ["Optional: shown with this version", "可以不填，会显示在这个版本旁边"],
  clash: [
    "Someone changed this memory while you were editing. Nothing of yours is lost: work their change into your text, or save yours as it is. Theirs stays in the versions.",
    "你编辑的时候，有人改了这条记忆。你写的内容还在：可以把对方的修改并进来，也可以直接保存。对方的内容会留在版本历史里。",
  ],
  corrected: ["Corrected", "已修正"],
});

/** @param {Memory} memory */
const asTyped = ({ title, text, tags }) => ({ title, text, tags: tags.join(", ") });

/** @param {{account: Account, memory: Memory}} props */
export function Correct({ account, memory }) {
  const draft = useDraft(memory.id, { ...asTyped(memory), reason: "", base: memory });
  const [theirs, setTheirs] = useState(/** @type {Memory | null} */ (null));
  const action = useAction({ inline: true });

  function leave() {
    draft.discard();
    replace(`memories/${memory.id}`);
  }

  async function save() {
    const { title, text, tags, reason, base } = draft.value;
    const before = asTyped(base);
    // Only what was changed is sent, so that the rest of someone else's edit stands.
    const changes = {
      title: title === before.title ? undefined : title,
      text: text === before.text ? undefined : text,
      tags: tags === before.tags ? undefined : splitTags(tags),
      reason: reason.trim() || undefined,
    };
    try {
      await changed(
        api.PATCH("/v1/memories/{memory_id}", { params: asSeen(theirs ?? base), body: changes }),
      );
    } catch (error) {
      if (problemOf(error)?.code !== "stale_version") throw error;
      return setTheirs(await getMemory(memory.id));
    }
    toast(t("corrected"));
    leave();
  }

  return view(
    { title: t("title"), about: t("about", { scope: account.pathOf(memory.scope_id) }) },
    h(
      Form,
      { onSubmit: () => action.run(save) },
      titleAndText(draft),
      tagsField(draft),
      h(TextField, {
        label: t("reason"),
        hint: t("reasonHint"),
        value: draft.value.reason,
        onInput: (reason) => draft.change({ reason }),
      }),
      theirs && clash(t("clash"), theirs.text, draft.value.text),
      formEnd(action, leave, Boolean(theirs)),
    ),
  );
}
