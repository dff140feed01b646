import createClient from "../vendor/openapi-fetch.js";
import { ApiError } from "./errors.js";
import { KeptStore, Store } from "./store.js";

export const isWorkbench = document.documentElement.dataset.host === "workbench";

/**
 * `issued` is set when the token was made for this browser, and so ends with signing out.
 * @type {KeptStore<{token: string, issued?: {user_id: string, token_id: string}} | null>}
 */
export const session = new KeptStore("session", null);

/**
 * Why the server ended the last session.
 * @type {Store<ApiError | null>}
 */
export const sessionEnd = new Store(null);

// Relative to the page, so that a reverse proxy may serve it under a path.
export const baseUrl = new URL(".", location.href).href.replace(/\/$/, "");

const READ_PATIENCE_MS = 10_000;
const WRITE_PATIENCE_MS = 60_000;
const SLOW_BY_NATURE = /\/v1\/(import(?!\/jobs\/)|export(?!\/))/;
const LANES = 3;
let sent = 0;

/**
 * Fetch as the signed-in user. Anything but a success is thrown as an ApiError.
 * @param {Request} request
 */
export async function send(request) {
  const used = request.headers.has("Authorization") ? null : session.value;
  if (used) request.headers.set("Authorization", `Bearer ${used.token}`);
  const response = await (mayHang(request) ? fetchInTime(request) : fetchFresh(request));
  if (response.ok) return response;
  const problem = await response.json().catch(() => ({ code: "unreachable" }));
  if (response.status === 401 && used && used === session.value) {
    sessionEnd.set(
      new ApiError({ code: problem.code === "token_expired" ? "expired" : "revoked" }),
    );
    session.set(null);
  }
  throw new ApiError(problem);
}

/** @param {Request} request */
const mayHang = ({ url }) => url.startsWith(`${baseUrl}/v1/`) && !SLOW_BY_NATURE.test(url);

/** @param {Request} request @param {AbortSignal} [signal] */
const fetchFresh = (request, signal) =>
  fetch(request, { cache: "no-store", signal }).catch(() => {
    throw signal?.reason ?? new ApiError({ code: "unreachable" });
  });

/** @param {Request} request */
function fetchInTime(request) {
  const reads = request.method === "GET";
  const patience = new AbortController();
  const { signal } = patience;
  const giveUp = () => patience.abort(new ApiError({ code: reads ? "timed_out" : "unconfirmed" }));
  const timer = setTimeout(giveUp, reads ? READ_PATIENCE_MS : WRITE_PATIENCE_MS);
  const start = () => fetchFresh(request, signal);
  // A browser has six connections to the workbench, for all its tabs. A server that hangs must not
  // take them all, or device notes would hang too.
  const answer = isWorkbench
    ? navigator.locks.request(`banz.lane.${sent++ % LANES}`, { signal }, start)
    : start();
  return Promise.resolve(answer).finally(() => clearTimeout(timer));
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
 * Follow a list's cursors until there are enough items, or no more.
 * @template T
 * @param {(cursor?: string) => Promise<Page<T>>} fetchPage
 * @param {(items: T[]) => boolean} isEnough
 * @returns {Promise<Page<T>>}
 */
export async function collect(fetchPage, isEnough = () => false) {
  let page = await fetchPage();
  const items = [...page.items];
  while (page.next_cursor && !isEnough(items)) {
    page = await fetchPage(page.next_cursor);
    items.push(...page.items);
  }
  return { ...page, items };
}
