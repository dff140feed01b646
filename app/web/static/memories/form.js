// The parts that every editor of a text shares.
import { problemOf } from "../core/errors.js";
import { dayOf, formatNumber } from "../core/format.js";
import { label } from "../core/labels.js";
import { TEXT_CHARS, TITLE_CHARS } from "../core/limits.js";
import { href } from "../core/route.js";
import { words } from "../core/words.js";
import { actions, button } from "../ui/button.js";
import { Difference, sideBySide } from "../ui/difference.js";
import { TextField, checkboxField } from "../ui/fields.js";
import { disclosure } from "../ui/layout.js";
import { errorNotice, notice } from "../ui/states.js";
import { h } from "../vendor/preact.js";

/** @typedef {import("./typed.js").Typed} Typed */

const t = words({
  titleHint: ["Optional: without one, the content's start is used", "可以不填，会取内容的开头"],
  pin: ["Pin it: attach it to every task", "置顶：每个任务都带上它"],
  more: ["Dates and metadata", "日期和元数据"],
  expires_at: ["Optional: not recalled after this day", "可以不填；过了这一天就不再召回"],
  said_at: ["New content counts as said today", "新写或改过的内容默认算作今天"],
  metadata: ["One on each line: name = value", "每行一项：名称 = 值"],
  openTwin: ["Open that memory", "打开那条记忆"],
  theirs: ["Saved meanwhile", "刚保存的内容"],
  mine: ["What you will save", "你将保存的内容"],
  saveMine: ["Save mine", "保存我的"],
});

/** @param {Draft<{title: string, text: string}>} draft */
export const titleAndText = ({ value, change }) => [
  h(TextField, {
    label: label("title"),
    hint: t("titleHint"),
    value: value.title,
    onInput: (title) => change({ title }),
    maxLength: TITLE_CHARS,
  }),
  // No maxLength: it would cut a pasted text short without a word.
  h(TextField, {
    label: label("text"),
    hint: `${formatNumber([...value.text].length)} / ${formatNumber(TEXT_CHARS)}`,
    value: value.text,
    onInput: (text) => change({ text }),
    rows: 8,
    required: true,
    focused: true,
  }),
];

/** @param {Draft<Typed>} draft */
export function memoryFields(draft) {
  const { value, change } = draft;
  /** @param {"tags" | "expires_at" | "said_at" | "metadata"} name */
  const field = (name) => ({
    label: label(name),
    hint: name === "tags" ? label("tagsHint") : t(name),
    value: value[name],
    onInput: (/** @type {string} */ typed) => change({ [name]: typed }),
  });
  const latestSaid = [value.said_at, dayOf(new Date().toISOString())].sort()[1];
  return [
    titleAndText(draft),
    h(TextField, field("tags")),
    checkboxField(t("pin"), value.pinned, (pinned) => change({ pinned })),
    disclosure(
      t("more"),
      h(
        "div",
        { class: "field-row" },
        h(TextField, { ...field("expires_at"), type: "date" }),
        h(TextField, { ...field("said_at"), type: "date", max: latestSaid }),
      ),
      h(TextField, { ...field("metadata"), rows: 3 }),
    ),
  ];
}

/** A field's value in words. @param {string | boolean} value */
export const spelled = (value) => (typeof value === "string" ? value : label(value ? "yes" : "no"));

/**
 * Both sides of each named field, when someone else saved first.
 * @template {keyof Typed} Name
 * @param {string} advice @param {Name[]} names
 * @param {Pick<Typed, Name>} theirs @param {Pick<Typed, Name>} mine
 */
export function clash(advice, names, theirs, mine) {
  /** @param {"before" | "after"} side */
  const fields = (side) =>
    names.map((name) =>
      h(
        "div",
        { class: "field-change" },
        h("span", null, label(name)),
        h(Difference, { before: spelled(theirs[name]), after: spelled(mine[name]), side }),
      ),
    );
  return [
    notice("warn", advice),
    sideBySide([t("theirs"), fields("before")], [t("mine"), fields("after")]),
  ];
}

/** @param {{busy: boolean, error: unknown}} action @param {() => void} cancel */
export function formEnd({ busy, error }, cancel, clashed = false) {
  const problem = problemOf(error);
  const twin = problem?.code === "duplicate" && problem.memory_id;
  return [
    errorNotice(error),
    actions(
      button(clashed ? t("saveMine") : label("save"), { submit: true, look: "primary", busy }),
      // What has been sent cannot be called back.
      button(label("cancel"), { onClick: cancel, disabled: busy }),
      twin && h("a", { href: href(`memories/${twin}`) }, t("openTwin")),
    ),
  ];
}
