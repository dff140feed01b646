import createClient from "../vendor/openapi-fetch.js";
import { ApiError } from "./errors.js";
import { KeptStore } from "./store.js";

export const isWorkbench = document.documentElement.dataset.host === "workbench";

/**
 * `issued` is set when the token was made for this browser, and so ends with signing out.
 * @type {KeptStore<{token: string, issued?: {user_id: string, token_id: string}} | null>}
 */
export const session = new KeptStore("session", null);

// Relative to the page, so that a reverse proxy may serve it under a path.
export const baseUrl = new URL(".", location.href).href.replace(/\/$/, "");

/**
 * Fetch as the signed-in user. Anything but a success is thrown as an ApiError.
 * @param {Request} request
 */
export async function send(request) {
  const used = request.headers.has("Authorization") ? null : session.value;
  if (used) request.headers.set("Authorization", `Bearer ${used.token}`);
  const response = await fetch(request, { cache: "no-store" }).catch(() => {
    throw new ApiError({ code: "unreachable" });
  });
  if (response.ok) return response;
  const problem = await response.json().catch(() => ({ code: "unreachable" }));
  if (response.status === 401 && used && used === session.value) session.set(null);
  throw new ApiError(problem);
}

/** @type {import("openapi-fetch").Client<import("../../api.generated").paths>} */
export const api = createClient({ baseUrl, fetch: send });

/**
 * The body of an answer. Failures were thrown before this.
 * @template T
 * @param {Promise<{data?: T}>} answer
 */
export const body = async (answer) => /** @type {T} */ ((await answer).data);

export const PAGE_SIZE = 200;

/**
 * Follow a list's cursors until there are `enough` items, or no more.
 * @template T
 * @param {(cursor?: string) => Promise<Page<T>>} fetchPage
 * @returns {Promise<Page<T>>}
 */
export async function collect(fetchPage, enough = Infinity) {
  let page = await fetchPage();
  const items = [...page.items];
  while (page.next_cursor && items.length < enough) {
    page = await fetchPage(page.next_cursor);
    items.push(...page.items);
  }
  return { ...page, items };
}
