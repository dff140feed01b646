// The address after `#` says all that is on show, so links and the back button work.
import { Store } from "./store.js";

/**
 * @typedef {object} Route
 * @property {string[]} path
 * @property {string | undefined} scope The scope whose memories are listed.
 * @property {Api<"MemoryStatus">} status
 * @property {string} search
 * @property {Record<string, string | undefined>} options The open view's own, such as its filters.
 *
 * @typedef {Partial<Omit<Route, "path">>} Listing
 */

/** @returns {Route} */
function read() {
  const [path, query] = location.hash.replace(/^#\/?/, "").split("?");
  const { scope, status, search = "", ...options } = Object.fromEntries(new URLSearchParams(query));
  return {
    path: path.split("/").filter(Boolean),
    scope,
    status: status === "forgotten" ? status : "active",
    search,
    options,
  };
}

export const route = new Store(read());
addEventListener("hashchange", () => route.set(read()));

/**
 * A link that keeps the current listing, apart from the given changes. A view's options last for as
 * long as it stays open.
 * @param {string} path @param {Listing} changes
 */
export function href(path, changes = {}) {
  const { scope, status, search } = { ...route.value, ...changes };
  const options = { ...(path === currentPath() && route.value.options), ...changes.options };
  const values = { scope, status: status === "forgotten" && status, search, ...options };
  const params = new URLSearchParams();
  for (const [name, value] of Object.entries(values)) if (value) params.set(name, value);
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

/** @param {Route["options"]} options */
export const setOptions = (options) => replace(currentPath(), { options });

export const currentPath = () => route.value.path.join("/");
