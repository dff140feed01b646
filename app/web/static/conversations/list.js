import { formatDate } from "../core/format.js";
import { api, body } from "../core/http.js";
import { moveFocus } from "../core/keyboard.js";
import { label, noteLabel } from "../core/labels.js";
import { useLoad, usePages } from "../core/loading.js";
import { href, setOptions } from "../core/route.js";
import { words } from "../core/words.js";
import { age, badge, meta, row, rows, view } from "../ui/layout.js";
import { SearchBox } from "../ui/search-box.js";
import { empty, moreButton, whenLoaded } from "../ui/states.js";
import { h } from "../vendor/preact.js";
import { keepButton } from "./conversation.js";
import { conversationPath, speaker, turnHref } from "./turn.js";

const t = words({
  about: [
    "What your agents handed over. Only you can read them.",
    "agent 交给记忆的对话，只有你能看到。",
  ],
  search: ["Search conversations", "搜索对话"],
  turns: ["{n} {turn|turns}", "{n} 轮"],
  waiting: ["{n} waiting", "{n} 轮等待学习"],
  gone: ["Its text is no longer kept", "内容已不再保留"],
  none: ["No conversations yet", "还没有对话"],
  advice: [
    "Connect an agent with “banz hooks install”, or bring past ones with “banz memory import-chats”.",
    "用“banz hooks install”接入 agent，或用“banz memory import-chats”导入过往对话。",
  ],
  nothing: ["Nothing found", "没有找到"],
  searchAdvice: [
    "Try other words. What you forgot is not searched, and nothing is while review is manual or “Recall past conversations” is off.",
    "换个说法试试。已遗忘的内容不会被搜到；审核方式为手动，或关闭了“召回过往对话”时也搜不到。",
  ],
  replyTo: ["In reply to: {text}", "回答的是：{text}"],
});

const EVERY_SECONDS = 15;

/** @param {Account} account @param {Route} place */
export function conversationsView(account, { options: { q = "" } }) {
  return view(
    { title: label("conversations"), about: t("about") },
    h(
      "div",
      {
        class: "stack",
        onKeyDown: (/** @type {KeyboardEvent} */ event) => moveFocus(event, ".row a"),
      },
      h(SearchBox, { label: t("search"), value: q, onSearch: (q) => setOptions({ q }) }),
      q ? h(Passages, { account, query: q }) : h(Conversations, null),
    ),
  );
}

function Conversations() {
  const list = usePages(
    (cursor) => body(api.GET("/v1/sessions", { params: { query: { cursor } } })),
    [],
    EVERY_SECONDS,
  );
  return [
    whenLoaded(list, ({ items }) =>
      items.length
        ? rows(items.map(conversationRow))
        : empty("MessagesSquare", t("none"), t("advice")),
    ),
    moreButton(list),
  ];
}

/** @param {Api<"Conversation">} conversation */
const conversationRow = ({ id, preview, turns, turns_waiting, last_turn_at }) =>
  row(
    {
      key: id,
      title: h("a", { href: href(conversationPath(id)) }, preview ?? t("gone")),
      about: meta(age(last_turn_at), t("turns", { n: turns }), id),
    },
    turns_waiting > 0 && badge(t("waiting", { n: turns_waiting }), "warn"),
  );

/** @param {{account: Account, query: string}} props */
function Passages({ account, query }) {
  const found = useLoad(
    () => body(api.GET("/v1/excerpts", { params: { query: { query } } })),
    [query],
  );
  return whenLoaded(found, ({ items, notes }) => [
    items.length
      ? rows(items.map((excerpt) => excerptRow(account, excerpt, query)))
      : empty("Search", t("nothing"), t("searchAdvice")),
    notes.map((note) => h("p", { class: "hint" }, noteLabel(note))),
  ]);
}

/** @param {Account} account @param {Api<"Excerpt">} excerpt @param {string} [query] */
export function excerptRow(account, excerpt, query) {
  const { id, role, said_at, text, in_reply_to } = excerpt;
  return row(
    {
      key: id,
      title: h(
        "a",
        { href: turnHref(excerpt, query) },
        `${speaker(role)} · ${formatDate(said_at)}`,
      ),
      about: [
        in_reply_to && h("p", null, t("replyTo", { text: in_reply_to })),
        h("p", { class: "row-body stored-text" }, text),
      ],
    },
    keepButton(account, id, text, said_at),
  );
}
