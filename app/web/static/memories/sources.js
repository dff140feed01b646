import { sourceTurn } from "../conversations/turn.js";
import { formatTime } from "../core/format.js";
import { api, body } from "../core/http.js";
import { usePages } from "../core/loading.js";
import { words } from "../core/words.js";
import { disclosure, meta, section } from "../ui/layout.js";
import { moreButton } from "../ui/states.js";
import { h } from "../vendor/preact.js";

const t = words({ sources: ["Learned from", "来源对话"] });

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
function turn(source) {
  const { id, user_name, ended_at, session_id } = source;
  return h(
    "div",
    { key: id, class: "card panel" },
    disclosure(meta(user_name, formatTime(ended_at), session_id), sourceTurn(source)),
  );
}
