import { formatTime } from "../core/format.js";
import { label } from "../core/labels.js";
import { useLoad } from "../core/loading.js";
import { go, replace } from "../core/route.js";
import { words } from "../core/words.js";
import { button } from "../ui/button.js";
import { ask } from "../ui/dialog.js";
import { facts, storedText, view } from "../ui/layout.js";
import { whenLoaded } from "../ui/states.js";
import { h } from "../vendor/preact.js";
import { EditNote } from "./note-editor.js";
import { deleteNote, getNote, notePath } from "./requests.js";

const t = words({
  local: ["Device note: it stays on this computer", "设备记忆：只存在本机"],
  file: ["File", "文件"],
  deleteIt: ["Delete this device note?", "删除这条设备记忆？"],
  deleteText: ["Its file is deleted, and cannot be restored.", "它的文件会被删除，无法恢复。"],
});

/** @param {{id: string, editing: boolean}} props */
export function NoteView({ id, editing }) {
  const loaded = useLoad(() => getNote(id), [id]);
  if (editing && loaded.data) return h(EditNote, { note: loaded.data });
  return whenLoaded(loaded, (note) =>
    view(
      { title: note.title },
      h(
        "div",
        { class: "toolbar" },
        button(label("edit"), { icon: "Pencil", onClick: () => go(`${notePath(note)}/edit`) }),
        button(label("delete"), {
          icon: "Trash2",
          look: "quiet danger",
          onClick: () => remove(note),
        }),
      ),
      h("div", { class: "memory-text" }, storedText(note.text)),
      facts([
        [label("scope"), t("local")],
        [label("updated"), formatTime(note.updated_at)],
        [t("file"), h("code", null, note.path)],
      ]),
    ),
  );
}

/** @param {import("./requests.js").Note} note */
function remove(note) {
  ask({
    title: t("deleteIt"),
    text: t("deleteText"),
    confirm: label("delete"),
    danger: true,
    action: () => deleteNote(note).then(() => replace("")),
  });
}
