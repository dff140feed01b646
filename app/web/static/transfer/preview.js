// What an import would do, and what it would split or leave out.
import { formatNumber } from "../core/format.js";
import { label } from "../core/labels.js";
import { words } from "../core/words.js";
import { isUntitled, preview as startOf } from "../memories/entry.js";
import { badge, disclosure, figures, row, rows } from "../ui/layout.js";
import { notice } from "../ui/states.js";
import { h } from "../vendor/preact.js";

const t = words({
  total: ["Total", "一共"],
  new: ["New", "新增"],
  duplicate: ["Duplicate", "重复"],
  forgotten: ["Forgotten, and staying so: {n}.", "其中 {n} 条是已遗忘的，导入后仍保持遗忘。"],
  everything: [
    "It also puts back personal projects and topics ({projects}) and turns of conversations ({turns}).",
    "还会恢复 {projects} 个个人项目或主题，以及 {turns} 轮对话。",
  ],
  split: ["Split: {n}", "拆分了 {n} 处"],
  skipped: ["Skipped: {n}", "跳过了 {n} 处"],
  more: ["And {n} more.", "另有 {n} 条没有列出。"],
});

/** @type {Record<string, [string, string]>} */
const NOTICES = {
  too_long: [
    "Longer than {limit} characters, so it becomes {parts} memories.",
    "超过 {limit} 字，拆成 {parts} 条。",
  ],
  template: ["It is a template.", "这是一个模板。"],
  empty: ["It is empty.", "没有内容。"],
  deleted: ["It was deleted.", "原本就已删除。"],
  introduction: ["It is a remark around the list.", "这是列表前后的说明文字。"],
  choose_user: [
    "The file has several users' memories. Choose whose to import.",
    "文件里有多位用户的记忆，请选择导入谁的。",
  ],
  next_page: [
    "This is one page of several. Export and import the other pages too.",
    "这只是多页中的一页，请把其他页也导出并导入。",
  ],
  default_cap: [
    "The file may be partial: mem0 stops at {count} memories by default. Export it again with a higher limit.",
    "文件可能不完整：mem0 默认最多导出 {count} 条。请调高上限后重新导出。",
  ],
  metadata_dropped: [
    "Metadata that is nested or too large is left out.",
    "嵌套的或过大的元数据不会导入。",
  ],
  turns_not_kept: [
    "Conversations are left out, because learning from turns is off.",
    "“从你的轮次中学习”已关闭，所以不会导入对话。",
  ],
};
const noticeText = words(NOTICES);

/** @param {Api<"ImportNotice">} notice */
const worded = ({ reason, params, message }) =>
  reason in NOTICES ? noticeText(reason, /** @type {Record<string, number>} */ (params)) : message;

/** @param {number} n */
const more = (n) => n > 0 && h("p", { class: "hint" }, t("more", { n }));

/** @param {"split" | "skipped"} kind @param {Api<"ImportNotice">[]} listed @param {number} n */
const notices = (kind, listed, n) =>
  n > 0 &&
  disclosure(
    t(kind, { n }),
    rows(
      listed.map((each, index) =>
        row({ key: String(index), title: each.place, about: worded(each) }),
      ),
    ),
    more(n - listed.length),
  );

/** @param {Api<"ImportPreview">} preview */
export function outcome(preview) {
  const { forgotten: n, new_projects: projects = 0, new_turns: turns = 0 } = preview;
  return [
    figures([
      [t("total"), formatNumber(preview.total)],
      [t("new"), formatNumber(preview.new)],
      [t("duplicate"), formatNumber(preview.duplicate)],
    ]),
    preview.warnings.map((warning) => notice("warn", worded(warning))),
    n > 0 && notice("plain", t("forgotten", { n })),
    projects + turns > 0 && notice("plain", t("everything", { projects, turns })),
    notices("split", preview.split, preview.split_total),
    notices("skipped", preview.skipped, preview.skipped_total),
  ];
}

/** @param {Api<"ImportPreview">} preview */
export const sample = (preview) => [
  preview.sample.length > 0 &&
    rows(
      preview.sample.map(({ title, text, duplicate, status }, index) =>
        row(
          isUntitled({ title, text })
            ? { key: String(index), title: startOf(text) }
            : { key: String(index), title, about: startOf(text) },
          status === "forgotten" && badge(label("forgotten"), "warn"),
          duplicate ? badge(t("duplicate")) : badge(t("new"), "good"),
        ),
      ),
    ),
  more(preview.more),
];
