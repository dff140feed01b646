// What the page asks of the server about memories.
import { PAGE_SIZE, api, body } from "../core/http.js";

/** @typedef {{scope_id?: string, status: Api<"MemoryStatus">, q?: string, sort: Api<"MemorySort">}} Filter */

/** @param {Filter} filter */
export const pagesOf = (filter) => (/** @type {string | undefined} */ cursor) =>
  body(api.GET("/v1/memories", { params: { query: { ...filter, cursor, limit: PAGE_SIZE } } }));

/** @param {string} memory_id */
export const getMemory = (memory_id) =>
  body(api.GET("/v1/memories/{memory_id}", { params: { path: { memory_id } } }));

/**
 * Names a memory as it was seen, so that a change cannot pass over someone else's.
 * @param {Pick<Memory, "id" | "version">} memory
 */
export const asSeen = ({ id, version }) => ({
  path: { memory_id: id },
  header: { "If-Match": `"${version}"` },
});

/** @param {"forget" | "restore"} action @param {Memory} memory */
export const setStatus = (action, memory) =>
  body(api.POST(`/v1/memories/{memory_id}/${action}`, { params: asSeen(memory) }));
