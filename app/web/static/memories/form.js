// The parts that every editor of a text shares.
import { problemOf } from "../core/errors.js";
import { formatNumber } from "../core/format.js";
import { label } from "../core/labels.js";
import { TEXT_CHARS, TITLE_CHARS } from "../core/limits.js";
import { href } from "../core/route.js";
import { words } from "../core/words.js";
import { actions, button } from "../ui/button.js";
import { Difference, sideBySide } from "../ui/difference.js";
import { TextField } from "../ui/fields.js";
import { errorNotice, notice } from "../ui/states.js";
import { h } from "../vendor/preact.js";

const t = words({
  titleHint: ["Optional: without one, the content's start is used", "可以不填，会取内容的开头"],
  openTwin: ["Open that memory", "打开那条记忆"],
  theirs: ["Saved meanwhile", "刚保存的内容"],
  mine: ["Yours", "你的内容"],
  saveMine: ["Save mine", "保存我的"],
});

/** @param {{value: {title: string, text: string}, change: (to: {title?: string, text?: string}) => void}} draft */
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

/** @param {{value: {tags: string}, change: (to: {tags: string}) => void}} draft */
export const tagsField = ({ value, change }) =>
  h(TextField, {
    label: label("tags"),
    hint: label("tagsHint"),
    value: value.tags,
    onInput: (tags) => change({ tags }),
  });

/**
 * Both texts, when someone else saved first.
 * @param {string} advice @param {string} theirs @param {string} mine
 */
export const clash = (advice, theirs, mine) => [
  notice("warn", advice),
  sideBySide(
    [t("theirs"), h(Difference, { before: theirs, after: mine, side: "before" })],
    [t("mine"), h(Difference, { before: theirs, after: mine, side: "after" })],
  ),
];

/** @param {{busy: boolean, error: unknown}} action @param {() => void} cancel */
export function formEnd({ busy, error }, cancel, clashed = false) {
  const problem = problemOf(error);
  const twin = problem?.code === "duplicate" && problem.memory_id;
  return [
    errorNotice(error),
    actions(
      button(clashed ? t("saveMine") : label("save"), { submit: true, look: "primary", busy }),
      button(label("cancel"), { onClick: cancel }),
      twin && h("a", { href: href(`memories/${twin}`) }, t("openTwin")),
    ),
  ];
}
