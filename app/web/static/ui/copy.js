import { words } from "../core/words.js";
import { button } from "./button.js";
import { toast } from "./toasts.js";

const t = words({
  copied: ["Copied", "已复制"],
  refused: ["The browser does not allow copying here.", "浏览器不允许在这里复制。"],
});

/** @param {string} text */
async function copy(text) {
  if (isSecureContext) return navigator.clipboard.writeText(text);
  // Browsers offer that only on HTTPS and loopback. The older way works on any address.
  /** @param {ClipboardEvent} event */
  function fill(event) {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  }
  document.addEventListener("copy", fill, { once: true });
  const done = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  if (!done) throw new Error();
}

/** @param {string} label @param {string} text */
export function copyButton(label, text) {
  const onClick = () =>
    copy(text).then(
      () => toast(t("copied")),
      () => toast(t("refused"), { bad: true }),
    );
  return button(label, { icon: "Copy", iconOnly: true, onClick });
}
