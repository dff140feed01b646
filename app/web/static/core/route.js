// The address after `#` says all that is on show, so links and the back button work.
import { Store } from "./store.js";

/**
 * @typedef {object} Route
 * @property {string[]} path
 * @property {string | undefined} scope The scope whose memories are listed.
 * @property {Api<"MemoryStatus">} status
 * @property {string} search
 *
 * @typedef {Partial<Omit<Route, "path">>} Listing
 */

/** @returns {Route} */
function read() {
  const [path, query] = location.hash.replace(/^#\/?/, "").split("?");
  const params = new URLSearchParams(query);
  return {
    path: path.split("/").filter(Boolean),
    scope: params.get("scope") ?? undefined,
    status: params.get("status") === "forgotten" ? "forgotten" : "active",
    search: params.get("search") ?? "",
  };
}

export const route = new Store(read());
addEventListener("hashchange", () => route.set(read()));

/**
 * A link that keeps the current listing, apart from the given changes.
 * @param {string} path @param {Listing} changes
 */
export function href(path, changes = {}) {
  const { scope, status, search } = { ...route.value, ...changes };
  const params = new URLSearchParams();
  if (scope) params.set("scope", scope);
  if (status === "forgotten") params.set("status", status);
  if (search) params.set("search", search);
  return `#/${path}${params.size ? `?${params}` : ""}`;
}

/** @param {string} path @param {Listing} [changes] */
export function go(path, changes) {
  history.pushState(null, "", href(path, changes));
  route.set(read());
}

/**
 * Like `go`, for a step that the back button should skip.
 * @param {string} path @param {Listing} [changes]
 */
export function replace(path, changes) {
  history.replaceState(null, "", href(path, changes));
  route.set(read());
}

export const currentPath = () => route.value.path.join("/");
