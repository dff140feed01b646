import { useAction } from "../core/actions.js";
import { api, body } from "../core/http.js";
import { noteLabel, toolLabel } from "../core/labels.js";
import { href } from "../core/route.js";
import { words } from "../core/words.js";
import { preview } from "../memories/entry.js";
import { button } from "../ui/button.js";
import { Form, TextField } from "../ui/fields.js";
import { badge, disclosure, meta, row, rows, section, view } from "../ui/layout.js";
import { empty, errorNotice, notice } from "../ui/states.js";
import { h, useState } from "../vendor/preact.js";

const t = words({
  about: [
    "See which memories a message would bring. Only your personal memory is recalled here.",
    "输入一句话，看会召回哪些记忆。这里只召回你的个人记忆。",
  ],
  message: ["A task's first message", "任务的第一条消息"],
  budget: ["Budget", "字符预算"],
  used: ["{used} of {most} characters", "用了 {used} / {most} 字"],
  taken: ["Recalled", "召回的记忆"],
  left: ["Weighed and left out", "考虑过但没带上"],
  none: ["Nothing would be attached", "不会带上任何记忆"],
  advice: [
    "No personal memory is close enough to this message.",
    "没有哪条个人记忆和这句话足够相关。",
  ],
  timedOut: ["The recall passed its deadline.", "召回超时了。"],
  prompt: ["The block that the agent receives", "agent 收到的内容"],
  hand_picked: ["Hand-picked", "手选"],
  similar_meaning: ["Similar meaning", "意思相近"],
  matching_words: ["Matching words", "字面匹配"],
  over_budget: ["Over the budget", "超出预算"],
  below_cutoff: ["Not relevant enough", "不够相关"],
  not_found: ["Not found", "找不到"],
  score: ["Score {value}", "得分 {value}"],
  similarity: ["Similarity {value}", "相似度 {value}"],
  terms: ["Words: {terms}", "匹配词：{terms}"],
  chars: ["{n} characters, {share}% of the budget", "{n} 字，占预算 {share}%"],
});

export function RecallTool() {
  const [query, setQuery] = useState("");
  const [result, setResult] = useState(/** @type {Api<"RecallExplanation"> | null} */ (null));
  const { run, busy, error } = useAction({ inline: true });

  async function recall() {
    setResult(null);
    setResult(await body(api.POST("/v1/tools/recall", { body: { query } })));
  }

  return view(
    { title: toolLabel("recall"), about: t("about") },
    h(
      Form,
      { class: "inline-form", onSubmit: () => run(recall) },
      h(TextField, {
        label: t("message"),
        value: query,
        onInput: setQuery,
        required: true,
        focused: true,
      }),
      button(toolLabel("recall"), { icon: "Sparkles", submit: true, look: "primary", busy }),
    ),
    errorNotice(error),
    result && explanation(result),
  );
}

/** @param {Api<"RecallExplanation">} result */
function explanation({ status, notes, prompt, candidates, max_chars: most }) {
  const used = [...prompt].length;
  const taken = candidates.filter((memory) => memory.taken);
  const left = candidates.filter((memory) => !memory.taken);
  return [
    status === "timed_out" && notice("warn", t("timedOut")),
    notes.map((note) => notice("plain", noteLabel(note))),
    taken.length
      ? section(
          t("taken"),
          h(
            "p",
            { class: "progress" },
            h("progress", { value: used, max: most, "aria-label": t("budget") }),
            t("used", { used, most }),
          ),
          rows(taken.map((memory) => candidate(memory, most))),
          disclosure(t("prompt"), h("pre", { class: "card panel" }, prompt)),
        )
      : empty("Sparkles", t("none"), t("advice")),
    left.length > 0 && section(t("left"), rows(left.map((memory) => candidate(memory, most)))),
  ];
}

/** @param {Api<"ExplainedMemory">} memory @param {number} budget */
function candidate(memory, budget) {
  const { id, similarity, matched_terms, chars } = memory;
  const why = meta(
    t("score", { value: memory.score.toFixed(2) }),
    similarity !== null && t("similarity", { value: similarity.toFixed(2) }),
    matched_terms.length > 0 && t("terms", { terms: matched_terms.join(", ") }),
    t("chars", { n: chars, share: Math.round((100 * chars) / budget) }),
  );
  return row(
    {
      key: id,
      title: h("a", { href: href(`memories/${id}`) }, memory.title),
      about: [h("p", { class: "row-body" }, preview(memory.text)), why],
    },
    badge(t(memory.reason), memory.taken ? "good" : "plain"),
  );
}
