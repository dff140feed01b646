// What the page asks of the server about reviews.
import { attempt } from "../core/actions.js";
import { api, body } from "../core/http.js";
import { Store } from "../core/store.js";
import { words } from "../core/words.js";
import { toast } from "../ui/toasts.js";

const t = words({
  approve: ["Approved: {what}", "已批准：{what}"],
  both: ["Both are kept: {what}", "两条都已保留：{what}"],
  reject: ["Rejected: {what}", "已拒绝：{what}"],
  undo: ["Waiting for review again: {what}", "已退回待审：{what}"],
  many: ["{n} reviews", "{n} 项"],
});

export const pendingCount = new Store(0);

/** @param {Api<"ReviewStatus">} status @param {{cursor?: string, limit?: number}} part */
export async function listReviews(status, part) {
  const page = await body(api.GET("/v1/reviews", { params: { query: { status, ...part } } }));
  if (status === "pending") pendingCount.set(page.total);
  return page;
}

export const countPending = () => listReviews("pending", { limit: 1 });

/** A promotion has moved a memory, which cannot be moved back. @param {Review} review */
export const canUndo = ({ status, promotion }) => !(promotion && status === "approved");

/**
 * Settle reviews as they were seen, all of them or none, and offer to take that back.
 * @param {Api<"ReviewAction">} action @param {Review[]} reviews @param {Api<"Approval">} choice
 */
export async function settle(action, reviews, choice = {}) {
  const seen = reviews.map(({ id, version, current_version }) => ({
    ...choice,
    id,
    version,
    target_version: current_version,
  }));
  const { items } = await body(api.POST("/v1/reviews/batch", { body: { action, items: seen } }));
  const undoable = action === "undo" ? [] : items.filter(canUndo);
  const undo = undoable.length ? () => attempt(() => settle("undo", undoable)) : undefined;
  const what = items.length > 1 ? t("many", { n: items.length }) : items[0].resulting_title;
  toast(t(choice.keep_both ? "both" : action, { what }), { undo });
}
