import { useLayoutEffect, useState } from "../vendor/preact.js";

/** @typedef {ReturnType<typeof useSelection>} Selection */

/**
 * The checked memories. It empties when the keys change, so that a batch never holds rows that
 * the filter hides.
 * @param {unknown[]} keys
 */
export function useSelection(keys) {
  const [chosen, setChosen] = useState(/** @type {Map<string, Memory>} */ (new Map()));
  const [atFault, blame] = useState(/** @type {string[]} */ ([]));

  /** @param {Memory[]} memories */
  function replace(memories) {
    setChosen(new Map(memories.map((memory) => [memory.id, memory])));
    blame([]);
  }

  /** @param {Memory} memory */
  function toggle(memory) {
    setChosen((before) => {
      const after = new Map(before);
      if (!after.delete(memory.id)) after.set(memory.id, memory);
      return after;
    });
  }

  useLayoutEffect(() => replace([]), keys);
  return { chosen, replace, toggle, atFault, blame };
}
