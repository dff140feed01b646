import { isTyping } from "../core/keyboard.js";
import { label } from "../core/labels.js";
import { Store } from "../core/store.js";
import { h } from "../vendor/preact.js";
import { button } from "./button.js";
import { icon } from "./icon.js";

const BRIEF_MS = 4_000;
const BRIEF_CHARS = 20;
const LONG_MS = 12_000;

/** @type {Store<{text: string, bad?: boolean, undo?: () => void} | null>} */
const shown = new Store(null);
let timer = 0;

export const dismissToast = () => shown.set(null);

/** @param {string} text @param {{bad?: boolean, undo?: () => void}} options */
export function toast(text, options = {}) {
  shown.set({ text, ...options });
  clearTimeout(timer);
  timer = setTimeout(
    dismissToast,
    options.bad || options.undo || text.length > BRIEF_CHARS ? LONG_MS : BRIEF_MS,
  );
}

function undo() {
  const message = shown.value;
  dismissToast();
  message?.undo?.();
}

addEventListener("keydown", (event) => {
  const asked = event.key === "z" && (event.ctrlKey || event.metaKey);
  if (asked && shown.value?.undo && !isTyping(event)) undo();
});

export function Toasts() {
  const message = shown.use();
  return h(
    "div",
    { class: "toasts", role: "status" },
    message &&
      h(
        "div",
        { class: `toast ${message.bad ? "bad" : "good"}` },
        icon(message.bad ? "CircleAlert" : "Check"),
        h("span", null, message.text),
        message.undo &&
          button(label("undo"), { icon: "Undo2", hint: "Ctrl-Z / ⌘-Z", onClick: undo }),
        button(label("close"), { icon: "X", iconOnly: true, onClick: dismissToast }),
      ),
  );
}
