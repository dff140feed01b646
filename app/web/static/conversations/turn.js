// A turn's messages, and what became of each thing that was found in them.
import { href } from "../core/route.js";
import { words } from "../core/words.js";
import { badge, meta, storedText } from "../ui/layout.js";
import { h } from "../vendor/preact.js";

const t = words({
  user: ["You", "你"],
  assistant: ["Agent", "Agent"],
  hidden: [
    "A turn's text is shown only to whoever said it, and only while it is kept.",
    "对话内容只有说话的人能看到，过了保留期就不再显示。",
  ],
  open: ["Open the conversation", "打开这段对话"],
  nothing: ["Nothing to learn", "没有可学的内容"],
  created: ["Learned", "已学到"],
  supplemented: ["Supplemented", "已补充"],
  duplicate: ["Known", "已有"],
  review: ["For review", "交给审核"],
  blocked: ["Blocked", "已拦下"],
  dropped: ["Dropped", "没有学"],
  forgotten: ["Forgotten as asked", "已按要求遗忘"],
  textGone: ["Its words are not kept", "内容没有保留"],
});

/** @type {Record<string, [string, string]>} */
const REASONS = {
  forgotten: ["It says what a forgotten memory said", "和一条已遗忘的记忆相同"],
  erased: ["It says what an erased memory said", "和一条已彻底删除的记忆相同"],
  rejected: ["The same was rejected in the last 30 days", "同样的内容在 30 天内被拒绝过"],
  superseded: ["Something newer has been said since", "之后已有更新的说法"],
  no_write_access: ["You cannot write to that scope", "你不能修改那一层"],
  topic_learning_off: ["“Let topic memory learn” is off", "“让主题记忆学习”已关闭"],
  personal_not_granted: [
    "The service that sent it may not reach personal memory",
    "提交它的服务无权访问个人记忆",
  ],
  nothing_to_forget: ["No memory matched what was to be forgotten", "没有找到要遗忘的记忆"],
  not_to_keep: ["You asked not to keep it", "你要求不要记住"],
  secret: ["It holds a secret", "含有密码或密钥"],
  not_own_words: [
    "It is quoted or pasted, not your own words",
    "是引用或粘贴的内容，不是你自己说的",
  ],
  not_lasting: ["It did not seem to matter beyond this task", "看起来只和当时的任务有关"],
  not_said: ["You did not say it", "你没有这样说过"],
  too_many: ["The turn has more facts than are taken from one", "这一轮的内容太多，超出了上限"],
};
const reasonFor = words(REASONS);

/** @type {Record<Api<"Fate">, Tone>} */
const TONES = {
  created: "good",
  supplemented: "good",
  duplicate: "plain",
  review: "accent",
  blocked: "warn",
  dropped: "plain",
  forgotten: "warn",
};

/** @param {string} role */
export const speaker = (role) => (role === "user" || role === "assistant" ? t(role) : role);

/** @param {string} session_id */
export const conversationPath = (session_id) => `conversations/${encodeURIComponent(session_id)}`;

/** @param {{session_id: string, turn_id: string | null}} turn @param {string} [q] The search that led to it. */
export const turnHref = ({ session_id, turn_id }, q) =>
  href(conversationPath(session_id), { options: { turn: turn_id ?? "", q } });

/**
 * @param {Api<"Message">[] | null} messages
 * @param {(text: string, index: number) => Children} [beside]
 */
export const said = (messages, beside) =>
  messages?.map(({ role, text }, index) =>
    h(
      "div",
      { class: "message" },
      h("span", { class: "hint" }, speaker(role)),
      storedText(text),
      beside?.(text, index),
    ),
  ) ?? h("p", { class: "hint" }, t("hidden"));

/** The turn that a memory or a review came from. @param {Api<"Source">} source */
export const sourceTurn = ({ messages, session_id, turn_id }) => [
  said(messages),
  session_id && h("p", null, h("a", { href: turnHref({ session_id, turn_id }) }, t("open"))),
];

/** @param {Account} account @param {Api<"Finding">[]} facts */
export function findings(account, facts) {
  if (facts.length === 0) return h("p", { class: "hint" }, t("nothing"));
  return facts.map(({ text, outcome, reason, scope_id, memory_id, review_id }) => {
    const path =
      outcome === "review" && review_id ? "reviews" : memory_id && `memories/${memory_id}`;
    const words = text ?? t("textGone");
    return h(
      "div",
      { class: "finding" },
      badge(t(outcome), TONES[outcome]),
      h(
        "div",
        null,
        h("p", null, path ? h("a", { href: href(path) }, words) : words),
        meta(
          reason && (reason in REASONS ? reasonFor(reason) : reason),
          scope_id && account.pathOf(scope_id),
        ),
      ),
    );
  });
}
