import { useAction } from "../core/actions.js";
import { useDraft } from "../core/drafts.js";
import { problemOf } from "../core/errors.js";
import { replace } from "../core/route.js";
import { words } from "../core/words.js";
import { clash, formEnd, titleAndText } from "../memories/form.js";
import { Form } from "../ui/fields.js";
import { view } from "../ui/layout.js";
import { h } from "../vendor/preact.js";
import { addNote, getNote, notePath, updateNote } from "./requests.js";

/** @typedef {import("./requests.js").Note} Note */

const t = words({
  new: ["New device note", "新建设备记忆"],
  edit: ["Edit device note", "编辑设备记忆"],
  about: [
    "A Markdown file on this computer. It is never uploaded.",
    "存成本机的 Markdown 文件，不会上传。",
  ],
  clash: [
    "The file changed while you were editing. Notes keep no versions, so copy what you need from it before you save.",
    "你编辑的时候，这个文件被改过了。设备记忆没有版本历史，保存前请先把需要的内容复制过来。",
  ],
});

export function NewNote() {
  const draft = useDraft("notes", { title: "", text: "" });
  const action = useAction({ inline: true });

  function leave(path = "") {
    draft.discard();
    replace(path);
  }

  const save = async () => leave(notePath(await addNote(draft.value)));
  return view(
    { title: t("new"), about: t("about") },
    h(
      Form,
      { onSubmit: () => action.run(save) },
      titleAndText(draft),
      formEnd(action, () => leave()),
    ),
  );
}

/** @param {{note: Note}} props */
export function EditNote({ note }) {
  const start = { title: note.title, text: note.text, base: note, overtaken: false };
  const draft = useDraft(notePath(note), start);
  const { title, text, base, overtaken } = draft.value;
  const action = useAction({ inline: true });

  function leave() {
    draft.discard();
    replace(notePath(note));
  }

  async function save() {
    try {
      await updateNote(base, { text, title: title === base.title ? undefined : title });
    } catch (error) {
      if (problemOf(error)?.code !== "stale_version") throw error;
      const theirs = await getNote(encodeURIComponent(note.id));
      return draft.change({
        title: title === base.title ? theirs.title : title,
        text: text === base.text ? theirs.text : text,
        base: theirs,
        overtaken: true,
      });
    }
    leave();
  }

  return view(
    { title: t("edit"), about: t("about") },
    h(
      Form,
      { onSubmit: () => action.run(save) },
      titleAndText(draft),
      overtaken && clash(t("clash"), ["title", "text"], base, draft.value),
      formEnd(action, leave, overtaken),
    ),
  );
}
