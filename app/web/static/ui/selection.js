import { Store } from "../core/store.js";
import { useLayoutEffect, useState } from "../vendor/preact.js";

/** @typedef {ReturnType<typeof useSelection<Memory>>} Selection */

/** It outlasts a look at one of the rows. */
const ticked = new Store({ filter: "", ids: /** @type {Set<string>} */ (new Set()) });

/**
 * The ticked rows among those listed. A row that leaves the list leaves the selection, and another
 * filter empties it, so a batch never holds what is not on show.
 * @template {{id: string}} T
 * @param {string} filter @param {T[] | undefined} listed
 */
export function useSelection(filter, listed) {
  const kept = ticked.use();
  const ids = kept.filter === filter ? kept.ids : new Set();
  const chosen = listed?.filter(({ id }) => ids.has(id)) ?? [];
  const [atFault, blame] = useState(/** @type {string[]} */ ([]));

  /** @param {T[]} rows */
  const tick = (rows) => ticked.set({ filter, ids: new Set(rows.map(({ id }) => id)) });

  useLayoutEffect(() => listed && tick(chosen), [listed]);

  return {
    chosen,
    atFault,
    blame,
    /** @param {T} row */
    has: ({ id }) => ids.has(id),
    /** @param {T} row */
    toggle: (row) =>
      tick(ids.has(row.id) ? chosen.filter(({ id }) => id !== row.id) : [...chosen, row]),
    /** @param {T[]} rows */
    replace(rows) {
      tick(rows);
      blame([]);
    },
  };
}
