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
  if (Math.abs(seconds) >= RELATIVE_FOR_SECONDS) return formatDate(time);
  const [unit, size] = UNIT_SECONDS.find(([, size]) => seconds >= size) ?? ["second", Infinity];
  const relative = new Intl.RelativeTimeFormat(language.value, { numeric: "auto" });
  return relative.format(-Math.floor(Math.abs(seconds) / size), unit);
}

/** @param {string} time */
export const formatDate = (time) =>
  new Date(time).toLocaleDateString(language.value, { dateStyle: "medium" });

/**
 * The day on this computer, as a date field holds it. Midnight ends a day when `ending`.
 * @param {string} time
 */
export function dayOf(time, ending = false) {
  const date = new Date(Date.parse(time) - Number(ending));
  return new Date(+date - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** @param {string} day As a date field holds it. @param {string} clock */
export const timeOn = (day, clock) => new Date(`${day}T${clock}`).toISOString();

const TAG_SEPARATOR = /[,，、;；]/;

/**
 * @param {string} typed
 * @param {string[]} known Tags in use. One that holds a separator stays whole.
 */
export function splitTags(typed, known = []) {
  const whole = known.filter((tag) => TAG_SEPARATOR.test(tag) && typed.includes(tag));
  const rest = whole.reduce((text, tag) => text.replace(tag, ""), typed).split(TAG_SEPARATOR);
  return [...new Set([...whole, ...rest.map((tag) => tag.trim()).filter(Boolean)])];
}
