// The block that an agent receives: what is in it, and how much of the budget it takes.
import { formatDate } from "../core/format.js";
import { href } from "../core/route.js";
import { words } from "../core/words.js";
import { isUntitled, preview } from "../memories/entry.js";
import { disclosure, meta, row } from "../ui/layout.js";
import { h } from "../vendor/preact.js";

const t = words({
  budget: ["Budget", "字符预算"],
  used: ["{used} of {most} characters ({share}%)", "用了 {used} / {most} 字（{share}%）"],
  chars: ["{n} characters, {share}% of the budget", "{n} 字，占预算 {share}%"],
  prompt: ["The block that the agent receives", "agent 收到的内容"],
  change: ["Said later, on {date}, and not confirmed: {text}", "{date} 又说（尚未确认）：{text}"],
  review: ["Review it", "去审核"],
});

/** @param {number} part @param {number} whole */
const percent = (part, whole) => Math.round((100 * part) / whole);

/** @param {{prompt: string, max_chars: number}} block */
export function budgetBar({ prompt, max_chars: most }) {
  const used = [...prompt].length;
  return h(
    "p",
    { class: "progress" },
    h("progress", { value: used, max: most, "aria-label": t("budget") }),
    t("used", { used, most, share: percent(used, most) }),
  );
}

/** @param {{prompt: string}} block */
export const blockText = ({ prompt }) =>
  disclosure(t("prompt"), h("pre", { class: "card panel" }, prompt));

/**
 * @param {Api<"RecalledMemory">} memory @param {number} budget
 * @param {Children[]} notes @param {Children} end
 */
export function recalledRow(memory, budget, notes, end) {
  const { id, chars, pending_change: change } = memory;
  const [text, untitled] = [preview(memory.text), isUntitled(memory)];
  return row(
    {
      key: id,
      title: h("a", { href: href(`memories/${id}`) }, untitled ? text : memory.title),
      about: [
        !untitled && h("p", { class: "row-body" }, text),
        change &&
          h(
            "p",
            { class: "notice warn" },
            h(
              "span",
              null,
              t("change", { date: formatDate(change.said_at), text: change.text }),
              " ",
              h("a", { href: href("reviews") }, t("review")),
            ),
          ),
        meta(...notes, t("chars", { n: chars, share: percent(chars, budget) })),
      ],
    },
    end,
  );
}
