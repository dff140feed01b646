import { KeptStore } from "../core/store.js";
import { language, words } from "../core/words.js";
import { button } from "../ui/button.js";

const t = words({
  otherLanguage: ["中文", "English"],
  theme: ["Switch between light and dark", "切换浅色和深色"],
});

/** @type {KeptStore<"system" | "light" | "dark">} */
export const theme = new KeptStore("theme", "system");

/** Switching back follows the system again. */
function switchTheme() {
  const opposite = matchMedia("(prefers-color-scheme: dark)").matches ? "light" : "dark";
  theme.set(theme.value === opposite ? "system" : opposite);
}

export const preferenceButtons = () => [
  button(t("otherLanguage"), {
    icon: "Languages",
    look: "quiet",
    onClick: () => language.set(language.value === "en" ? "zh-CN" : "en"),
  }),
  button(t("theme"), { icon: "Moon", iconOnly: true, onClick: switchTheme }),
];
