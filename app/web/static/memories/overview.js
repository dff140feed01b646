import { label } from "../core/labels.js";
import { href } from "../core/route.js";
import { words } from "../core/words.js";
import { button } from "../ui/button.js";
import { empty } from "../ui/states.js";
import { h } from "../vendor/preact.js";

const t = words({
  choose: ["Choose a memory", "选择一条记忆"],
  chooseAdvice: [
    "Open one from the list to read it, correct it, or see how it has changed.",
    "在左边点一条记忆，就能查看、修正，或者看它改过什么。",
  ],
  first: ["Give your agent something to remember", "让 agent 记住第一件事"],
  firstAdvice: [
    "Write down a preference, a decision or a fact. It is attached to later tasks that need it.",
    "写下一个偏好、决定或事实。以后的任务用得上时，它会被自动带上。",
  ],
  write: ["Write the first one", "写第一条"],
  bring: ["Bring in a file", "从文件导入"],
});

/**
 * The right side while nothing is open.
 * @param {Account} account @param {Route} place
 */
export function overview(account, place) {
  const isNew = !account.scopes.some((scope) => scope.active_count + scope.forgotten_count);
  const content =
    isNew && !account.me.read_only
      ? empty(
          "Sparkles",
          t("first"),
          t("firstAdvice"),
          button(t("write"), { icon: "Plus", look: "primary", href: href("new") }),
          button(t("bring"), { icon: "Upload", href: href("import") }),
        )
      : empty("Layers", t("choose"), t("chooseAdvice"));
  const name = place.scope ? account.pathOf(place.scope) : label("allScopes");
  return h("div", { class: "overview" }, h("h1", { class: "unseen" }, name), content);
}
