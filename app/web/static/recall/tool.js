import { excerptRow } from "../conversations/list.js";
import { api, body } from "../core/http.js";
import { label, noteLabel, toolLabel } from "../core/labels.js";
import { refresh, useLoad } from "../core/loading.js";
import { setOptions } from "../core/route.js";
import { words } from "../core/words.js";
import { button } from "../ui/button.js";
import { Form, TextField } from "../ui/fields.js";
import { badge, rows, section, view } from "../ui/layout.js";
import { empty, notice, whenLoaded } from "../ui/states.js";
import { h, useLayoutEffect, useState } from "../vendor/preact.js";
import { blockText, budgetBar, recalledRow } from "./block.js";

const t = words({
  about: [
    "See which memories a message would bring. Only your personal memory is recalled here.",
    "输入一句话，看会召回哪些记忆。这里只召回你的个人记忆。",
  ],
  message: ["A task's first message", "任务的第一条消息"],
  taken: ["Recalled", "召回的记忆"],
  left: ["Weighed and left out", "考虑过但没带上"],
  none: ["Nothing would be attached", "不会带上任何记忆"],
  advice: [
    "No personal memory is close enough to this message.",
    "没有哪条个人记忆和这句话足够相关。",
  ],
  timedOut: ["The recall passed its deadline.", "召回超时了。"],
  tooLong: [
    "What matches does not fit the budget of {n} characters. Shorten it, or raise the budget in Settings.",
    "匹配的记忆放不进 {n} 字的预算。请缩短它，或者在设置里调高预算。",
  ],
  excerpts: ["From your conversations", "过往对话的片段"],
  scale: [
    "Scores: near 0 is unrelated, about 0.25 loosely related, and over 0.6 a close match.",
    "得分：接近 0 是无关，0.25 左右是有些相关，0.6 以上是很相关。",
  ],
  hand_picked: ["Hand-picked", "手选"],
  similar_meaning: ["Similar meaning", "意思相近"],
  matching_words: ["Matching words", "字面匹配"],
  over_budget: ["Over the budget", "超出预算"],
  below_cutoff: ["Not relevant enough", "不够相关"],
  not_found: ["Not found", "找不到"],
  score: ["Score {value}", "得分 {value}"],
  similarity: ["Similarity {value}", "相似度 {value}"],
  terms: ["Words: {terms}", "匹配词：{terms}"],
});

/** @param {{account: Account, place: Route}} props */
export function RecallTool({ account, place }) {
  const { q: query = "" } = place.options;
  const [typed, setTyped] = useState(query);
  useLayoutEffect(() => setTyped(query), [query]);
  return view(
    { title: toolLabel("recall"), about: t("about") },
    h(
      Form,
      {
        class: "inline-form",
        onSubmit: () => (typed === query ? refresh() : setOptions({ q: typed })),
      },
      h(TextField, {
        label: t("message"),
        value: typed,
        onInput: setTyped,
        required: true,
        focused: true,
      }),
      button(toolLabel("recall"), { icon: "Sparkles", submit: true, look: "primary" }),
    ),
    query && h(Explanation, { account, query }),
  );
}

/** @param {{account: Account, query: string}} props */
function Explanation({ account, query }) {
  const loaded = useLoad(() => body(api.POST("/v1/tools/recall", { body: { query } })), [query]);
  return whenLoaded(loaded, (result) => {
    const { candidates, excerpts, max_chars } = result;
    /** @param {string} title @param {Children[]} items */
    const group = (title, items) => items.length > 0 && section(title, rows(items));
    const weighed = new Map(candidates.map((memory) => [memory.id, memory]));
    const overBudget = result.skipped.some(({ reason }) => reason === "over_budget");
    return [
      result.status === "timed_out" && notice("warn", t("timedOut")),
      result.notes.map((note) => notice("plain", noteLabel(note))),
      result.prompt
        ? [budgetBar(result), blockText(result)]
        : empty("Sparkles", t("none"), overBudget ? t("tooLong", { n: max_chars }) : t("advice")),
      group(
        t("taken"),
        result.items.map((item) =>
          candidate({ ...weighed.get(item.id), ...item, taken: true }, max_chars),
        ),
      ),
      group(
        t("excerpts"),
        excerpts.map((excerpt) => excerptRow(account, excerpt)),
      ),
      group(
        t("left"),
        candidates.filter(({ taken }) => !taken).map((memory) => candidate(memory, max_chars)),
      ),
      candidates.length > 0 && h("p", { class: "hint" }, t("scale")),
    ];
  });
}

/** @param {Api<"RecalledMemory"> & Partial<Api<"ExplainedMemory">>} memory @param {number} budget */
function candidate(memory, budget) {
  const { standing, taken, score, similarity, matched_words: matched = [] } = memory;
  if (standing && taken) return recalledRow(memory, budget, [], badge(label("pinned"), "accent"));
  const why = [
    t("score", { value: score.toFixed(2) }),
    typeof similarity === "number" && t("similarity", { value: similarity.toFixed(2) }),
    matched.length > 0 && t("terms", { terms: matched.join(", ") }),
  ];
  return recalledRow(memory, budget, why, badge(t(memory.reason), taken ? "good" : "plain"));
}
