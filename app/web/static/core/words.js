import { KeptStore } from "./store.js";

const preferred = navigator.languages.find((tag) => /^(zh|en)\b/i.test(tag));

/** @type {KeptStore<"en" | "zh-CN">} */
export const language = new KeptStore("language", /^zh/i.test(preferred ?? "") ? "zh-CN" : "en");

/**
 * A module's wording, in English and in Chinese. `{name}` takes a value, and `{one|many}`
 * follows the value `n`.
 * @template {string} Key
 * @param {Record<Key, [english: string, chinese: string]>} pairs
 * @returns {(key: Key, values?: Record<string, string | number>) => string}
 */
export function words(pairs) {
  return (key, values = {}) =>
    pairs[key][language.value === "en" ? 0 : 1].replace(
      /\{(\w+)(?:\|(\w+))?\}/g,
      (_, name, many) => {
        if (many) return values.n === 1 ? name : many;
        return values[name].toLocaleString(language.value);
      },
    );
}
