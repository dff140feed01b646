import { Store } from "../core/store.js";
import { useLayoutEffect, useState } from "../vendor/preact.js";

/** @typedef {ReturnType<typeof useSelection>} Selection */

/** It outlasts a look at one of the rows. */
const ticked = new Store({ filter: "", ids: /** @type {Set<string>} */ (new Set()) });

/**
 * The ticked rows among those listed. A row that leaves the list leaves the selection, and another
 * filter empties it, so a batch never holds what is not on show.
 * @param {string} filter @param {Memory[] | undefined} listed
 */
export function useSelection(filter, listed) {
  const kept = ticked.use();
  const ids = kept.filter === filter ? kept.ids : new Set();
  const chosen = listed?.filter(({ id }) => ids.has(id)) ?? [];
  const [atFault, blame] = useState(/** @type {string[]} */ ([]));

  /** @param {Memory[]} memories */
  const tick = (memories) => ticked.set({ filter, ids: new Set(memories.map(({ id }) => id)) });

  useLayoutEffect(() => listed && tick(chosen), [listed]);

  return {
    chosen,
    atFault,
    blame,
    /** @param {Memory} memory */
    has: ({ id }) => ids.has(id),
    /** @param {Memory} memory */
    toggle: (memory) =>
      tick(ids.has(memory.id) ? chosen.filter(({ id }) => id !== memory.id) : [...chosen, memory]),
    /** @param {Memory[]} memories */
    replace(memories) {
      tick(memories);
      blame([]);
    },
  };
}
