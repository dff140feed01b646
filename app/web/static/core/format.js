import { language } from "./words.js";

/** @type {[Intl.RelativeTimeFormatUnit, number][]} */
const UNIT_SECONDS = [
  ["day", 86_400],
  ["hour", 3_600],
  ["minute", 60],
];
const RELATIVE_FOR_SECONDS = 7 * 86_400;

/** @param {number} number */
export const formatNumber = (number) => number.toLocaleString(language.value);

/** @param {string} time */
export const formatTime = (time) =>
  new Date(time).toLocaleString(language.value, { dateStyle: "medium", timeStyle: "short" });

/** @param {string} time */
export function formatAge(time) {
  const seconds = (Date.now() - Date.parse(time)) / 1000;
  if (Math.abs(seconds) >= RELATIVE_FOR_SECONDS) {
    return new Date(time).toLocaleDateString(language.value, { dateStyle: "medium" });
  }
  const [unit, size] = UNIT_SECONDS.find(([, size]) => seconds >= size) ?? ["second", Infinity];
  const relative = new Intl.RelativeTimeFormat(language.value, { numeric: "auto" });
  return relative.format(-Math.floor(Math.abs(seconds) / size), unit);
}

/** @param {string} typed */
export function splitTags(typed) {
  const tags = typed.split(/[,，]/).map((tag) => tag.trim());
  return [...new Set(tags.filter(Boolean))];
}
