import { dayOf, formatTime } from "../core/format.js";
import { api, body, collect } from "../core/http.js";
import { focusOn } from "../core/keyboard.js";
import { label } from "../core/labels.js";
import { usePages } from "../core/loading.js";
import { href, replace } from "../core/route.js";
import { words } from "../core/words.js";
import { beginMemory } from "../memories/new.js";
import { jobBadge } from "../tools/jobs.js";
import { button } from "../ui/button.js";
import { ask } from "../ui/dialog.js";
import { meta, view } from "../ui/layout.js";
import { moreButton, whenLoaded } from "../ui/states.js";
import { toast } from "../ui/toasts.js";
import { h, useLayoutEffect } from "../vendor/preact.js";
import { findings, said } from "./turn.js";

const t = words({
  title: ["Conversation", "对话"],
  turn: ["Turn {n}", "第 {n} 轮"],
  learned: ["What was learned", "学习结果"],
  keep: ["Save as a memory", "存为记忆"],
  keepHint: [
    "Save as a memory. To keep only a part, select it first.",
    "存为记忆。只想存其中一段的话，先选中它。",
  ],
  eraseIt: ["Erase this conversation for good?", "彻底删除这段对话？"],
  eraseText: [
    "All its turns are removed, are never quoted again, and cannot be restored.",
    "它的所有轮次都会被删除，不会再被引用，也无法恢复。",
  ],
  forgetToo: ["Also forget what was learned only from it", "同时遗忘只从这段对话学到的记忆"],
  erased: ["The conversation is erased", "对话已彻底删除"],
});

const EVERY_SECONDS = 10;

/**
 * It opens the form, in the personal scope: a conversation is its owner's alone.
 * @param {Account} account @param {string} source @param {string} passage @param {string} time
 */
export function keepButton(account, source, passage, time) {
  const { personal } = account;
  if (!personal || !account.mayChange(personal)) return null;
  const onClick = () => {
    const selected = String(getSelection()).trim();
    const text = selected && passage.includes(selected) ? selected : passage;
    beginMemory(source, { text, said_at: dayOf(time), scope_id: personal.id });
  };
  return button(t("keep"), { icon: "BookmarkPlus", iconOnly: true, hint: t("keepHint"), onClick });
}

/** @param {{account: Account, place: Route}} props */
export function Conversation({ account, place }) {
  // Unlike decodeURIComponent, this takes a mistyped address too.
  const session_id = new URLSearchParams(`id=${place.path[1]}`).get("id") ?? "";
  const { turn: wanted, q } = place.options;
  /** @param {string} [cursor] */
  const pages = (cursor) =>
    body(
      api.GET("/v1/sessions/{session_id}/turns", {
        params: { path: { session_id }, query: { cursor } },
      }),
    );
  const list = usePages(
    (cursor) =>
      cursor || !wanted
        ? pages(cursor)
        : collect(pages, (turns) => turns.some(({ turn_id }) => turn_id === wanted)),
    [session_id],
    EVERY_SECONDS,
  );

  useLayoutEffect(() => focusOn(".turn[aria-current=true]"), [Boolean(list.data)]);

  const erase = () =>
    ask({
      title: t("eraseIt"),
      text: t("eraseText"),
      option: t("forgetToo"),
      confirm: label("erase"),
      danger: true,
      async action(_, memories) {
        const params = { path: { session_id }, query: { memories } };
        await api.DELETE("/v1/sessions/{session_id}", { params });
        toast(t("erased"));
        replace("conversations");
      },
    });

  return view(
    {
      title: t("title"),
      about: session_id,
      above: button(label("conversations"), {
        icon: "ArrowLeft",
        look: "quiet",
        href: href("conversations", { options: { q } }),
      }),
      tools:
        list.data &&
        !account.me.read_only &&
        button(label("erase"), { icon: "Trash2", look: "quiet danger", onClick: erase }),
      wide: true,
    },
    whenLoaded(list, ({ items }) =>
      items.map((turn, index) => turnCard(account, turn, index + 1, turn.turn_id === wanted)),
    ),
    moreButton(list),
  );
}

/** @param {Account} account @param {Api<"Turn">} turn @param {number} n @param {boolean} current */
function turnCard(account, turn, n, current) {
  const name = t("turn", { n });
  return h(
    "article",
    { key: turn.id, class: "turn card", tabIndex: -1, "aria-label": name, "aria-current": current },
    h(
      "div",
      { class: "stack" },
      meta(name, formatTime(turn.ended_at), account.pathOf(turn.scope_id)),
      said(turn.messages, (text, index) =>
        keepButton(account, `${turn.id}.${index}`, text, turn.ended_at),
      ),
    ),
    h(
      "div",
      { class: "stack", role: "group", "aria-label": t("learned") },
      meta(t("learned")),
      turn.status === "succeeded"
        ? findings(account, turn.facts)
        : h("a", { href: href("tools/jobs") }, jobBadge(turn.status)),
    ),
  );
}
