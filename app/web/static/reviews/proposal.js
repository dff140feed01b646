// What a review proposes, beside what it would change.
import { sourceTurn } from "../conversations/turn.js";
import { formatDate } from "../core/format.js";
import { label } from "../core/labels.js";
import { href } from "../core/route.js";
import { words } from "../core/words.js";
import { preview } from "../memories/entry.js";
import { ownTitle } from "../memories/typed.js";
import { Difference, sideBySide } from "../ui/difference.js";
import { age, badge, disclosure, meta, storedText, tagList } from "../ui/layout.js";
import { notice } from "../ui/states.js";
import { h } from "../vendor/preact.js";

const t = words({
  new: ["New", "新建"],
  duplicate: ["Duplicate", "重复"],
  supplement: ["Supplement", "补充"],
  conflict: ["Conflict", "冲突"],
  correction: ["Correction", "纠正"],
  promotion: ["Promotion", "提升"],
  current: ["Current", "当前内容"],
  proposed: ["Proposed", "提议内容"],
  reason: ["Reason: ", "理由："],
  open: ["Open the memory", "打开这条记忆"],
  learned: ["Learned from {name}'s conversation", "从 {name} 的对话中学到"],
  proposedBy: ["Proposed by {name}'s agent", "{name} 的 agent 提议"],
  offered: ["Offered by {name}", "{name} 申请提升"],
  retitles: ["The title “{old}” becomes “{title}”.", "标题会从“{old}”改为“{title}”。"],
  source: ["The turn that it came from", "来源对话"],
  until: ["Until {date}", "截止 {date}"],
  forgotten: [
    "The current memory has been forgotten since. Approving leaves it forgotten.",
    "当前这条记忆已被遗忘。批准后它仍保持遗忘。",
  ],
  changed: [
    "The memory has changed since this was proposed. Its latest content is shown.",
    "提议之后这条记忆又被改过，这里显示的是它最新的内容。",
  ],
  ancestor: [
    "The current memory belongs to {scope}. Approving adds the proposal here, and leaves that one alone.",
    "当前内容属于“{scope}”。批准后提议内容会存到这一层，那条记忆保持不变。",
  ],
});

/** @type {Record<Review["relation"], Tone>} */
const TONES = {
  new: "good",
  duplicate: "plain",
  supplement: "accent",
  conflict: "bad",
  correction: "warn",
};

/** @param {Review} review */
export const reviewName = (review) =>
  `${t(review.relation)}: ${review.title || preview(review.text)}`;

/** Whether approval takes away a title that someone gave. @param {Review} review */
function retitles({ target_title: title, current_text: text, ...review }) {
  const replaces = review.target_scope_id === review.scope_id && review.target_status === "active";
  return replaces && title && text && title !== review.resulting_title && ownTitle({ title, text });
}

/** @param {Account} account @param {Review} review @param {string} after @param {Children} tick */
export function proposal(account, review, after, tick) {
  const { target_id, target_scope_id, resulting_title: title } = review;
  const pending = review.status === "pending";
  // Once it is approved, the memory's text is the proposal's own, or newer.
  const before = review.status === "approved" ? null : review.current_text;
  const opens = review.memory_id ?? target_id;
  const origin = review.promotion ? "offered" : review.from_turn ? "learned" : "proposedBy";
  return [
    h(
      "header",
      null,
      tick,
      badge(t(review.relation), TONES[review.relation]),
      review.promotion && badge(t("promotion")),
      review.pinned && badge(label("pinned"), "accent"),
      ownTitle({ title, text: review.text }) && h("strong", null, title),
      meta(
        account.pathOf(review.scope_id),
        t(origin, { name: review.proposer_name }),
        age(review.created_at),
        review.expires_at && t("until", { date: formatDate(review.expires_at) }),
      ),
      opens && h("a", { href: href(`memories/${opens}`) }, t("open")),
    ),
    before === null || before === after
      ? storedText(after)
      : sideBySide(
          [t("current"), h(Difference, { before, after, side: "before" })],
          [t("proposed"), h(Difference, { before, after, side: "after" })],
        ),
    pending &&
      retitles(review) &&
      h("p", { class: "muted" }, t("retitles", { old: review.target_title ?? "", title })),
    review.tags.length > 0 && tagList(review.tags),
    review.reason && h("p", { class: "muted" }, t("reason"), review.reason),
    review.source && disclosure(t("source"), sourceTurn(review.source)),
    pending && review.target_status === "forgotten" && notice("warn", t("forgotten")),
    pending &&
      review.target_status === "active" &&
      review.current_version !== review.target_version &&
      notice("warn", t("changed")),
    pending &&
      target_scope_id &&
      target_scope_id !== review.scope_id &&
      notice("plain", t("ancestor", { scope: account.pathOf(target_scope_id) })),
  ];
}
