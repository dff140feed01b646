import { formatTime } from "../core/format.js";
import { api, body } from "../core/http.js";
import { usePages } from "../core/loading.js";
import { words } from "../core/words.js";
import { disclosure, meta, section, storedText } from "../ui/layout.js";
import { moreButton } from "../ui/states.js";
import { h } from "../vendor/preact.js";

const t = words({
  sources: ["Learned from", "来源对话"],
  hidden: [
    "A turn's text is shown only to whoever said it, and only while it is kept.",
    "对话内容只有说话的人能看到，过了保留期就不再显示。",
  ],
  user: ["You", "你"],
  assistant: ["Agent", "Agent"],
});

/** @param {{memory: Memory}} props */
export function Sources({ memory }) {
  const path = { memory_id: memory.id };
  const list = usePages(
    (cursor) =>
      body(api.GET("/v1/memories/{memory_id}/sources", { params: { path, query: { cursor } } })),
    [memory.id],
  );
  if (!list.data?.total) return null;
  return section(t("sources"), list.data.items.map(turn), moreButton(list));
}

/** @param {Api<"Source">} source */
function turn({ id, user_name, ended_at, session_id, messages }) {
  return h(
    "div",
    { key: id, class: "card panel" },
    disclosure(meta(user_name, formatTime(ended_at), session_id), said(messages)),
  );
}

/** @param {Api<"Source">["messages"]} messages */
export const said = (messages) =>
  messages?.map(({ role, text }) =>
    h(
      "div",
      { class: "field-change" },
      h("span", null, role === "user" || role === "assistant" ? t(role) : role),
      storedText(text),
    ),
  ) ?? h("p", { class: "hint" }, t("hidden"));
