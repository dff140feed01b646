import { baseUrl, isWorkbench } from "../core/http.js";
import { label } from "../core/labels.js";
import { href } from "../core/route.js";
import { words } from "../core/words.js";
import { actions, button } from "../ui/button.js";
import { copyButton } from "../ui/copy.js";
import { view } from "../ui/layout.js";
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
    "What it knows about you and your work is attached to the tasks that need it.",
    "记下你的偏好、决定和事实，以后的任务用得上时会自动带上。",
  ],
  connect: ["Connect an agent", "接入 agent"],
  login: [
    "If the server runs on another computer, log in first, with a token from Settings:",
    "如果服务器在另一台电脑上，先用“设置”里创建的令牌登录：",
  ],
  hooks: [
    "Claude Code, Codex, Gemini CLI, Qwen Code and OpenCode then recall and learn by themselves:",
    "让 Claude Code、Codex、Gemini CLI、Qwen Code 和 OpenCode 自动召回和学习：",
  ],
  mcp: ["For any other MCP client, the command is:", "其他 MCP 客户端使用这条命令："],
  moveIn: ["Move in", "把已有的搬进来"],
  chats: [
    "Learn from your past conversations. For ChatGPT or Claude.ai, add their export's file name:",
    "从过往对话中学习。ChatGPT 或 Claude.ai 的对话，在后面加上导出的文件名：",
  ],
  files: [
    "Or bring a CLAUDE.md, notes, or another assistant's memories, or write one yourself.",
    "也可以导入 CLAUDE.md、笔记或其他助手的记忆，或者自己写一条。",
  ],
  copy: ["Copy the command", "复制命令"],
  write: ["Write the first one", "写第一条"],
  bring: ["Bring in a file", "从文件导入"],
});

/**
 * The right side while nothing is open.
 * @param {Account} account @param {Route} place
 */
export function overview(account, place) {
  const isNew = !account.scopes.some((scope) => scope.active_count + scope.forgotten_count);
  if (isNew && !account.me.read_only) return welcome();
  const name = place.scope ? account.pathOf(place.scope) : label("allScopes");
  return h(
    "div",
    { class: "overview" },
    h("h1", { class: "unseen" }, name),
    empty("Layers", t("choose"), t("chooseAdvice")),
  );
}

/** @param {string} advice @param {string} line */
const command = (advice, line) => [
  h("p", { class: "muted" }, advice),
  h("p", { class: "command" }, h("code", null, line), copyButton(t("copy"), line)),
];

/** @param {string} title @param {Children[]} content */
const step = (title, ...content) =>
  h("section", { class: "step card stack", "aria-label": title }, h("h2", null, title), ...content);

const welcome = () =>
  h(
    "div",
    { class: "welcome" },
    view(
      { title: t("first"), about: t("firstAdvice") },
      step(
        t("connect"),
        !isWorkbench && command(t("login"), `banz login ${baseUrl}`),
        command(t("hooks"), "banz hooks install"),
        command(t("mcp"), "banz mcp"),
      ),
      step(
        t("moveIn"),
        command(t("chats"), "banz memory import-chats"),
        h("p", { class: "muted" }, t("files")),
        actions(
          button(t("bring"), { icon: "Upload", href: href("import") }),
          button(t("write"), { icon: "Plus", href: href("new") }),
        ),
      ),
    ),
  );
