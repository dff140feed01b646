import { words } from "../core/words.js";
import { button } from "./button.js";
import { toast } from "./toasts.js";

const t = words({ copied: ["Copied", "已复制"] });

/**
 * Browsers offer the clipboard only on HTTPS and loopback; elsewhere there is no button.
 * @param {string} label @param {string} text
 */
export function copyButton(label, text) {
  const onClick = () => navigator.clipboard.writeText(text).then(() => toast(t("copied")));
  return isSecureContext && button(label, { icon: "Copy", iconOnly: true, onClick });
}
