// A memory's fields as a form holds them, and the way back to what the API takes.
import { ApiError } from "../core/errors.js";
import { dayOf, splitTags, timeOn } from "../core/format.js";

/**
 * @typedef {Pick<Memory, keyof typeof BLANK>} Content
 * @typedef {typeof BLANK} Typed
 */

export const BLANK = {
  title: "",
  text: "",
  tags: "",
  pinned: false,
  expires_at: "",
  said_at: "",
  metadata: "",
};

export const FIELDS = /** @type {(keyof Typed)[]} */ (Object.keys(BLANK));

/**
 * Empty when the title is only the text's first sentence, and so follows it.
 * @param {{title: string, text: string}} content
 */
export function ownTitle({ title, text }) {
  const start = title.replace(/…$/, "");
  const isWhole = start !== title || /^($|[.!?。！？\n])/.test(text.slice(start.length));
  return text.startsWith(start) && isWhole ? "" : title;
}

/** @param {Content} content @returns {Typed} */
export const asTyped = (content) => ({
  title: ownTitle(content),
  text: content.text,
  tags: content.tags.join(", "),
  pinned: content.pinned,
  expires_at: content.expires_at ? dayOf(content.expires_at, true) : "",
  said_at: dayOf(content.said_at),
  metadata: metadataLines(content.metadata),
});

/**
 * Only what differs from `base`, so that the rest stands exactly as it is stored.
 * @param {Typed} typed @param {Content} [base]
 */
export function changesIn(typed, base) {
  const before = base ? asTyped(base) : BLANK;
  /** @type {<Name extends keyof Typed, T>(name: Name, read: (value: Typed[Name]) => T) => T | undefined} */
  const changed = (name, read) => (typed[name] === before[name] ? undefined : read(typed[name]));
  return {
    title: changed("title", String),
    text: changed("text", String),
    tags: changed("tags", (tags) => splitTags(tags, base?.tags)),
    pinned: changed("pinned", Boolean),
    expires_at: changed("expires_at", (day) => (day ? timeOn(day, "23:59:59") : null)),
    said_at: changed("said_at", (day) => (day ? saidOn(day) : undefined)),
    metadata: changed("metadata", readMetadata),
  };
}

/** Noon is on that same day in most time zones, but today's may lie ahead. @param {string} day */
const saidOn = (day) => [timeOn(day, "12:00"), new Date().toISOString()].sort()[0];

/**
 * What was typed on top of `base`, moved on top of `theirs`. Their tags and mine are both kept.
 * @param {Typed} typed @param {Content} base @param {Content} theirs @returns {Typed}
 */
export function rebased(typed, base, theirs) {
  const before = asTyped(base);
  const mine = FIELDS.filter((name) => typed[name] !== before[name]);
  const myTags = splitTags(typed.tags, base.tags);
  const tags = [...new Set([...theirs.tags, ...myTags])].filter(
    (tag) => !base.tags.includes(tag) || (myTags.includes(tag) && theirs.tags.includes(tag)),
  );
  return {
    ...asTyped(theirs),
    ...Object.fromEntries(mine.map((name) => [name, typed[name]])),
    tags: tags.join(", "),
  };
}

const METADATA_LINE = /^("(?:[^"\\]|\\.)*"|[^=:＝：]+?)\s*[=:＝：]\s*(.*)$/s;

/** `name = value` on each line, in quotes where it would be misread. @param {Content["metadata"]} metadata */
export function metadataLines(metadata) {
  /** @param {string | number | boolean} value @param {RegExp} unsafe */
  const written = (value, unsafe) =>
    readValue(String(value).trim()) === value && !unsafe.test(String(value))
      ? value
      : JSON.stringify(value);
  return Object.entries(metadata)
    .map(([name, value]) => `${written(name, /^$|[=:＝：\n\r]/)} = ${written(value, /[\n\r]/)}`)
    .join("\n");
}

/** @param {string} lines */
function readMetadata(lines) {
  const entries = lines.split("\n").flatMap((line, index) => {
    if (!line.trim()) return [];
    const [, name, value] = METADATA_LINE.exec(line.trim()) ?? [];
    if (!name) throw new ApiError({ code: "metadata_line", params: { line: index + 1 } });
    return [/** @type {const} */ ([String(readValue(name)), readValue(value)])];
  });
  return Object.fromEntries(entries);
}

/** `007` and `1.10` stay texts, as a number would not give them back. @param {string} typed */
function readValue(typed) {
  try {
    /** @type {string | number | boolean} */
    const value = JSON.parse(typed);
    const isExact = typeof value !== "object" && String(value) === typed;
    return typeof value === "string" || isExact ? value : typed;
  } catch {
    return typed;
  }
}
