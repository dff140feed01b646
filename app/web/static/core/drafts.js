// Unsaved text survives a look at another view, and closing the tab asks first.
import { useState } from "../vendor/preact.js";

/** @type {Map<string, unknown>} */
const drafts = new Map();

addEventListener("beforeunload", (event) => {
  if (drafts.size) event.preventDefault();
});

/** @param {string} key */
export const hasDraft = (key) => drafts.has(key);

export const forgetDrafts = () => drafts.clear();

/**
 * @template {object} T
 * @param {string} key @param {T} initial
 */
export function useDraft(key, initial) {
  const [value, setValue] = useState(/** @type {T} */ (drafts.get(key) ?? initial));
  return {
    value,
    /** @param {Partial<T>} changes */
    change(changes) {
      const changed = { ...value, ...(drafts.get(key) ?? {}), ...changes };
      drafts.set(key, changed);
      setValue(changed);
    },
    discard() {
      drafts.delete(key);
    },
  };
}
