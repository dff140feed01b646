import { words } from "../core/words.js";
import { button } from "../ui/button.js";
import { icon } from "../ui/icon.js";
import { h, useRef } from "../vendor/preact.js";

const t = words({
  choose: ["Choose a file", "选择文件"],
  drop: [
    "Drop a banz export here, or memories saved from another assistant.",
    "把 banz 导出的文件，或者从其他助手保存的记忆拖到这里。",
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
