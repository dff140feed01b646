// What the page asks of the server about reviews.
import { api, body } from "../core/http.js";
import { Store } from "../core/store.js";

export const pendingCount = new Store(0);

/** @param {Api<"ReviewStatus">} status @param {{cursor?: string, limit?: number}} part */
export async function listReviews(status, part) {
  const page = await body(api.GET("/v1/reviews", { params: { query: { status, ...part } } }));
  if (status === "pending") pendingCount.set(page.total);
  return page;
}

export const countPending = () => listReviews("pending", { limit: 1 });
