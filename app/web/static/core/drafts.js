// Unsaved text survives a look at another view, and closing the tab asks first.
import { useState } from "../vendor/preact.js";

/** @type {Map<string, object>} */
const drafts = new Map();

addEventListener("beforeunload", (event) => {
  if (drafts.size) event.preventDefault();
});

/** @param {string} key */
export const hasDraft = (key) => drafts.has(key);

/** @param {string} key @param {object} value */
export const keepDraft = (key, value) => drafts.set(key, value);

export const forgetDrafts = () => drafts.clear();

/**
 * @template T
 * @typedef {{value: T, change: (changes: Partial<T>) => void}} Draft
 */

/**
 * @template {object} T
 * @param {string} key @param {T} initial
 */
export function useDraft(key, initial) {
  const [value, setValue] = useState(/** @type {T} */ (drafts.get(key) ?? initial));
  const latest = () => /** @type {T} */ (drafts.get(key) ?? value);
  return {
    value,
    /** Unlike `value`, it includes what was typed while a request was under way. */
    latest,
    /** @param {Partial<T>} changes */
    change(changes) {
      drafts.set(key, { ...latest(), ...changes });
      setValue(latest());
    },
    discard() {
      drafts.delete(key);
    },
  };
}
