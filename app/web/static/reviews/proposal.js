// What a review proposes, beside what it would change.
import { href } from "../core/route.js";
import { words } from "../core/words.js";
import { preview } from "../memories/entry.js";
import { Difference, sideBySide } from "../ui/difference.js";
import { age, badge, meta, storedText, tagList } from "../ui/layout.js";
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

/** @param {Account} account @param {Review} review @param {string} after */
export function proposal(account, review, after) {
  const { current_text: before, target_id, target_scope_id } = review;
  return [
    h(
      "header",
      null,
      badge(t(review.relation), TONES[review.relation]),
      review.promotion && badge(t("promotion")),
      review.title && h("strong", null, review.title),
      meta(account.pathOf(review.scope_id), review.proposer_name, age(review.created_at)),
      target_id && h("a", { href: href(`memories/${target_id}`) }, t("open")),
    ),
    before === null || before === after
      ? storedText(after)
      : sideBySide(
          [t("current"), h(Difference, { before, after, side: "before" })],
          [t("proposed"), h(Difference, { before, after, side: "after" })],
        ),
    review.tags.length > 0 && tagList(review.tags),
    review.reason && h("p", { class: "muted" }, t("reason"), review.reason),
    before !== null &&
      review.current_version !== review.target_version &&
      notice("warn", t("changed")),
    target_scope_id &&
      target_scope_id !== review.scope_id &&
      notice("plain", t("ancestor", { scope: account.pathOf(target_scope_id) })),
  ];
}
