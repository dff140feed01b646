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
 * @param {(row: T) => string} keyOf A row whose key changes has to be ticked again.
 */
export function useSelection(filter, listed, keyOf = ({ id }) => id) {
  const kept = ticked.use();
  const ids = kept.filter === filter ? kept.ids : new Set();
  const chosen = listed?.filter((row) => ids.has(keyOf(row))) ?? [];
  const [atFault, blame] = useState(/** @type {string[]} */ ([]));

  /** @param {T[]} rows */
  const tick = (rows) => ticked.set({ filter, ids: new Set(rows.map(keyOf)) });

  useLayoutEffect(() => listed && tick(chosen), [listed]);

  return {
    chosen,
    atFault,
    blame,
    /** @param {T} row */
    has: (row) => ids.has(keyOf(row)),
    /** @param {T} row */
    toggle: (row) =>
      tick(chosen.includes(row) ? chosen.filter((other) => other !== row) : [...chosen, row]),
    /** @param {T[]} rows */
    replace(rows) {
      tick(rows);
      blame([]);
    },
  };
}
