import { label } from "../core/labels.js";
import { useLoad } from "../core/loading.js";
import { href } from "../core/route.js";
import { words } from "../core/words.js";
import { button } from "../ui/button.js";
import { fold, navRow, useFolds } from "../ui/navigation.js";
import { notice, whenLoaded } from "../ui/states.js";
import { h } from "../vendor/preact.js";
import { listNotes, notePath } from "./requests.js";

const t = words({
  add: ["New device note", "新建设备记忆"],
  none: ["Notes that stay on this computer.", "只存在本机的笔记，不会上传。"],
});

/** @param {{place: Route}} props */
export function NoteList({ place }) {
  const notes = useLoad(() => listNotes(), []);
  const opened = place.path.slice(0, 2).join("/");
  const end = button(t("add"), { icon: "Plus", iconOnly: true, href: href("notes") });
  return fold(
    { icon: "Laptop", text: label("device"), ...useFolds()("notes", true), end },
    h(
      "div",
      { class: "note-list" },
      whenLoaded(notes, ({ items, faults }) => [
        items.map((note) =>
          navRow({
            icon: "StickyNote",
            text: note.title,
            href: href(notePath(note)),
            current: opened === notePath(note),
          }),
        ),
        items.length === 0 && h("p", { class: "hint list-note" }, t("none")),
        faults.map((fault) => notice("warn", fault)),
      ]),
    ),
  );
}
