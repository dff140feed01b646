import { words } from "../core/words.js";
import { button } from "../ui/button.js";
import { icon } from "../ui/icon.js";
import { h, useRef } from "../vendor/preact.js";

const t = words({
  choose: ["Choose a file", "选择文件"],
  drop: [
    "Drop a file here: a banz export, Markdown, a CSV, a zip of notes, or another assistant's memories.",
    "把文件拖到这里：banz 的导出、Markdown、CSV、笔记的 zip 包，或者其他助手的记忆。",
  ],
});

/** @param {{file: File | null, onPick: (file: File) => void}} props */
export function FilePicker({ file, onPick }) {
  const input = useRef(/** @type {HTMLInputElement | null} */ (null));
  return h(
    "div",
    {
      class: "drop-zone",
      onDragOver: (event) => event.preventDefault(),
      onDrop(event) {
        event.preventDefault();
        const dropped = event.dataTransfer?.files[0];
        if (dropped) onPick(dropped);
      },
    },
    h("div", { class: "empty-picture" }, icon("FileJson")),
    file ? h("strong", null, file.name) : h("p", { class: "muted" }, t("drop")),
    button(t("choose"), { onClick: () => input.current?.click() }),
    h("input", {
      ref: input,
      type: "file",
      hidden: true,
      onChange({ currentTarget }) {
        if (currentTarget.files?.[0]) onPick(currentTarget.files[0]);
        // So that the same file, once mended, can be chosen again.
        currentTarget.value = "";
      },
    }),
  );
}
