// What the page asks of the server about memories.
import { PAGE_SIZE, api, body } from "../core/http.js";
import { Store } from "../core/store.js";

/** @param {import("../../api.generated").operations["list_memories"]["parameters"]["query"]} filter */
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

/** @type {Store<Memory | null>} */
export const lastChanged = new Store(null);

/**
 * The answer to a change is shown at once, so that the next change starts from it.
 * @template {Memory} T
 * @param {Promise<{data?: T}>} answer
 */
export async function changed(answer) {
  const memory = await body(answer);
  lastChanged.set(memory);
  return memory;
}

/** @param {Memory} memory @param {Api<"MemoryUpdate">} body */
export const update = (memory, body) =>
  changed(api.PATCH("/v1/memories/{memory_id}", { params: asSeen(memory), body }));

/** @param {"forget" | "restore"} action @param {Memory} memory */
export const setStatus = (action, memory) =>
  changed(api.POST(`/v1/memories/{memory_id}/${action}`, { params: asSeen(memory) }));
