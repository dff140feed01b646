import { isWorkbench } from "../core/http.js";
import { label } from "../core/labels.js";
import { words } from "../core/words.js";
import { HandOverSetting } from "../device/hand-over.js";
import { checkbox, select } from "../ui/fields.js";
import { row, rows, section, view } from "../ui/layout.js";
import { whenLoaded } from "../ui/states.js";
import { h } from "../vendor/preact.js";
import { useSettings } from "./saving.js";

const t = words({
  about: [
    "What is learned, and what is attached to your tasks.",
    "记忆学什么，以及任务开始时带上什么。",
  ],
  learning: ["Learning", "学习"],
  recall: ["Recall", "召回"],
  learn_from_turns: ["Learn from your turns", "从你的轮次中学习"],
  learn_from_turnsHint: [
    "When off, nothing is learned from your conversations. It holds for your account, on every computer.",
    "关掉后不再从你的会话学习。对你这个账号生效，在哪台电脑上都一样。",
  ],
  review: ["Review what is learned", "审核学到的内容"],
  reviewHint: [
    "Automatic writes what is learned, and leaves conflicts to you. Manual leaves everything to you.",
    "自动：学到的直接写入，冲突的留给你；手动：全部留给你审核。",
  ],
  auto: ["Automatic", "自动（auto）"],
  manual: ["Manual", "手动（manual）"],
  conflict: ["When something conflicts", "遇到冲突时"],
  conflictHint: [
    "Ask leaves every conflict for review. With Newest wins, a sure conflict in your own scopes becomes a new version, and an unsure one is kept beside the old.",
    "交给我审核：冲突都留给你；以最新的为准：你自己层级里确定的冲突直接成为新版本，不确定的两条都保留。",
  ],
  ask: ["Ask me", "交给我审核"],
  newest: ["Newest wins", "以最新的为准"],
  recall_conversations: ["Recall past conversations", "召回过往对话"],
  recall_conversationsHint: [
    "Also attach short passages of your own conversations. None are attached while review is manual.",
    "是否同时附上你自己过往对话里的片段。审核方式为手动时不会附上。",
  ],
  topic_learning: ["Let topic memory learn", "让主题记忆学习"],
  topic_learningHint: [
    "Whether your conversations in a topic teach that topic's memory.",
    "你在主题里的会话是否为主题记忆提供学习内容。",
  ],
  inject: ["Inject memories into prompts", "向提示注入记忆"],
  injectHint: [
    "Attach memories when a task starts. When off, only those that you pick are attached.",
    "任务开始时是否自动附上记忆；关掉后只带你手选的。",
  ],
  recall_shared: ["Recall shared memory", "召回共享记忆"],
  recall_sharedHint: [
    "Also recall organization, project and topic memory. When off, the result says that these were left out.",
    "是否同时召回组织、项目和主题的记忆；关掉后召回结果里会注明这些没有召回。",
  ],
});

export function MemorySettings() {
  const { loaded, change } = useSettings();

  /** @param {Settings} settings */
  function groups(settings) {
    /** @param {"learn_from_turns" | "topic_learning" | "inject" | "recall_shared" | "recall_conversations"} key */
    const toggle = (key) =>
      row(
        { key, title: t(key), about: t(`${key}Hint`) },
        checkbox(t(key), settings[key], (on) => change({ [key]: on }), { role: "switch" }),
      );
    const reviewMode = row(
      { key: "review", title: t("review"), about: t("reviewHint") },
      select(
        t("review"),
        settings.review_mode,
        [
          ["auto", t("auto")],
          ["manual", t("manual")],
        ],
        (review_mode) => change({ review_mode }),
      ),
    );
    const conflictMode = row(
      { key: "conflict", title: t("conflict"), about: t("conflictHint") },
      select(
        t("conflict"),
        settings.conflict_mode,
        [
          ["review", t("ask")],
          ["newest", t("newest")],
        ],
        (conflict_mode) => change({ conflict_mode }),
      ),
    );
    return [
      section(
        t("learning"),
        rows(toggle("learn_from_turns"), reviewMode, conflictMode, toggle("topic_learning")),
      ),
      section(
        t("recall"),
        rows(toggle("inject"), toggle("recall_shared"), toggle("recall_conversations")),
      ),
    ];
  }

  return view(
    { title: label("memory"), about: t("about") },
    whenLoaded(loaded, groups),
    isWorkbench && h(HandOverSetting, null),
  );
}
