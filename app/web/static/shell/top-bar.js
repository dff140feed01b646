import { isWorkbench } from "../core/http.js";
import { label } from "../core/labels.js";
import { href } from "../core/route.js";
import { signOut } from "../core/signing.js";
import { words } from "../core/words.js";
import { actions, button } from "../ui/button.js";
import { icon } from "../ui/icon.js";
import { badge } from "../ui/layout.js";
import { h } from "../vendor/preact.js";
import { preferenceButtons } from "./preferences.js";

const t = words({
  pages: ["Pages", "导航栏"],
  workbench: ["Workbench", "工作台"],
  signOut: ["Sign out", "退出登录"],
  skip: ["Skip to content", "跳到正文"],
});

/** @param {Account | undefined} account @param {boolean} inSettings */
export function topBar(account, inSettings) {
  return h(
    "header",
    { class: "top-bar" },
    h(
      "button",
      { class: "button skip", onClick: () => document.querySelector("main")?.focus() },
      t("skip"),
    ),
    h(
      "div",
      { class: "brand" },
      h("img", { src: "page/logo.svg", alt: "", width: 26, height: 26 }),
      h("span", null, "banz"),
      isWorkbench && badge(t("workbench"), "accent"),
    ),
    h(
      "nav",
      { "aria-label": t("pages") },
      h("a", { href: href(""), "aria-current": !inSettings && "page" }, label("memory")),
      h("a", { href: href("settings"), "aria-current": inSettings && "page" }, label("settings")),
    ),
    actions(
      account?.me.read_only && badge(label("readOnly"), "warn"),
      account && h("span", { class: "who" }, icon("User"), account.me.name),
      preferenceButtons(),
      button(t("signOut"), { icon: "LogOut", iconOnly: true, onClick: signOut }),
    ),
  );
}
