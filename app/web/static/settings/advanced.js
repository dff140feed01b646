import { label } from "../core/labels.js";
import { words } from "../core/words.js";
import { ask } from "../ui/dialog.js";
import { row, rows, view } from "../ui/layout.js";
import { whenLoaded } from "../ui/states.js";
import { h, useState } from "../vendor/preact.js";
import { useSettings } from "./saving.js";

const t = words({
  title: ["Advanced", "高级"],
  about: ["The defaults suit most people.", "一般不用改。"],
  recall_timeout_seconds: ["Recall deadline", "召回记忆过期时间"],
  recall_timeout_secondsHint: [
    "A message goes without memories if they are not ready by then. 1 minute to 24 hours; raise it on an unsteady network.",
    "召回的记忆超过这段时间还没准备好，就不再等，这条消息不带记忆。可设 1 分钟到 24 小时；网络常不稳时可以调长。",
  ],
  max_inject_chars: ["Most characters injected", "最多注入字符数"],
  max_inject_charsHint: [
    "How much memory one prompt may carry, 500 to 9,500. Whole memories are taken, best first.",
    "一个提示最多附上多少字的记忆，500 到 9500，按排序取完整的记忆。",
  ],
  search_limit: ["Search results", "搜索结果数"],
  search_limitHint: [
    "The most that one search shows, 1 to 200.",
    "一次搜索最多显示多少条结果，1 到 200。",
  ],
  keep_conversations_days: ["Keep conversations for", "对话保留时间"],
  keep_conversations_daysHint: [
    "A turn's text is deleted this long after it arrived, 1 to 3,650 days. What was learned from it stays.",
    "对话内容存入后保留这么久，之后删除，1 到 3650 天。从中学到的记忆不受影响。",
  ],
  days: ["days", "天"],
  shorten: ["Keep conversations for only {n} {day|days}?", "对话只保留 {n} 天？"],
  shortenText: [
    "The text of older turns is deleted for good.",
    "更早的对话内容会被彻底删除，无法恢复。",
  ],
  minutes: ["minutes", "分钟"],
  characters: ["characters", "字"],
  results: ["results", "条"],
  range: [
    "Not saved: enter a whole number from {min} to {max}.",
    "没有保存：请输入 {min} 到 {max} 之间的整数。",
  ],
});

const NUMBERS = /** @type {const} */ ([
  { name: "recall_timeout_seconds", unit: "minutes", perUnit: 60, min: 1, max: 1_440 },
  { name: "max_inject_chars", unit: "characters", perUnit: 1, min: 500, max: 9_500 },
  { name: "search_limit", unit: "results", perUnit: 1, min: 1, max: 200 },
  { name: "keep_conversations_days", unit: "days", perUnit: 1, min: 1, max: 3_650 },
]);

export function AdvancedSettings() {
  const { loaded, change } = useSettings();
  return view(
    { title: t("title"), about: t("about") },
    whenLoaded(loaded, (settings) =>
      rows(
        NUMBERS.map((number) => h(NumberSetting, { number, value: settings[number.name], change })),
      ),
    ),
  );
}

/**
 * Saved on Enter, or on leaving the box.
 * @param {{number: (typeof NUMBERS)[number], value: number, change: (to: Partial<Settings>) => Promise<void>}} props
 */
function NumberSetting({ number: { name, unit, perUnit, min, max }, value, change }) {
  const [typed, setTyped] = useState(/** @type {string | null} */ (null));
  const [refused, setRefused] = useState(false);
  const problem = refused && h("p", { class: "failure", role: "alert" }, t("range", { min, max }));

  /** @param {number} n */
  function save(n) {
    const action = () => change({ [name]: n });
    if (name !== "keep_conversations_days" || n >= value) return action();
    const [title, text] = [t("shorten", { n }), t("shortenText")];
    ask({ title, text, confirm: label("save"), danger: true, action });
  }

  return row(
    { key: name, title: t(name), about: [t(`${name}Hint`), problem] },
    h("input", {
      type: "number",
      "aria-label": t(name),
      "aria-invalid": refused,
      min,
      max,
      required: true,
      value: typed ?? Math.round((100 * value) / perUnit) / 100,
      onInput: ({ currentTarget }) => setTyped(currentTarget.value),
      onChange({ currentTarget: input }) {
        setRefused(!input.validity.valid);
        if (!input.validity.valid) return;
        save(input.valueAsNumber * perUnit);
        setTyped(null);
      },
    }),
    h("span", { class: "hint unit" }, t(unit)),
  );
}
