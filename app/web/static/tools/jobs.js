import { useAction } from "../core/actions.js";
import { formatTime } from "../core/format.js";
import { api, body } from "../core/http.js";
import { label, toolLabel } from "../core/labels.js";
import { usePages } from "../core/loading.js";
import { words } from "../core/words.js";
import { button } from "../ui/button.js";
import { select } from "../ui/fields.js";
import { age, badge, meta, row, rows, view } from "../ui/layout.js";
import { empty, moreButton, whenLoaded } from "../ui/states.js";
import { h, useState } from "../vendor/preact.js";

const t = words({
  about: [
    "Each finished turn is learned from by a job in the background.",
    "后台学习任务：每结束一轮对话，记忆就在后台从中学习一次。",
  ],
  all: ["Any status", "全部状态"],
  queued: ["Queued", "排队中"],
  running: ["Running", "运行中"],
  succeeded: ["Succeeded", "已完成"],
  failed: ["Failed", "失败"],
  cancelled: ["Cancelled", "已取消"],
  resume: ["Resume", "继续"],
  turn: ["{session}, turn {turn}", "{session}，轮次 {turn}"],
  attempts: ["{n} attempts", "尝试了 {n} 次"],
  nothing: ["Nothing to learn", "没有可学的内容"],
  created: ["{n} new", "新增 {n}"],
  duplicate: ["{n} known", "重复 {n}"],
  supplemented: ["{n} supplemented", "补充 {n}"],
  review: ["{n} for review", "待审 {n}"],
  blocked: ["{n} blocked", "拦下 {n}"],
  none: ["No jobs", "没有任务"],
  advice: [
    "A job appears when your agent hands over a finished turn.",
    "agent 把结束的轮次交给记忆后，这里就会出现任务。",
  ],
});

const EVERY_SECONDS = 3;

/** @type {Record<Api<"JobStatus">, Tone>} */
const TONES = {
  queued: "warn",
  running: "accent",
  succeeded: "good",
  failed: "bad",
  cancelled: "plain",
};
const FILTERS = /** @type {const} */ ([
  "all",
  "queued",
  "running",
  "succeeded",
  "failed",
  "cancelled",
]);
const OUTCOMES = /** @type {const} */ ([
  "created",
  "supplemented",
  "review",
  "duplicate",
  "blocked",
]);

/** @param {{account: Account}} props */
export function JobsTool({ account }) {
  const [filter, setFilter] = useState(/** @type {(typeof FILTERS)[number]} */ ("all"));
  const status = filter === "all" ? undefined : filter;
  const list = usePages(
    (cursor) => body(api.GET("/v1/jobs", { params: { query: { status, cursor } } })),
    [status],
    EVERY_SECONDS,
  );
  const { run, busy } = useAction();

  /** @param {Api<"Job">} job */
  function controls({ id, status, last_error }) {
    /** @param {"resume" | "cancel"} action */
    const onClick = (action) => () =>
      run(() => api.POST(`/v1/jobs/{job_id}/${action}`, { params: { path: { job_id: id } } }));
    const stopped = status === "failed" || status === "cancelled";
    if (account.me.read_only || status === "succeeded") return null;
    return [
      (stopped || (status === "queued" && last_error)) &&
        button(t("resume"), { busy, onClick: onClick("resume") }),
      status !== "cancelled" && button(label("cancel"), { busy, onClick: onClick("cancel") }),
    ];
  }

  return view(
    {
      title: toolLabel("jobs"),
      about: t("about"),
      tools: select(
        label("status"),
        filter,
        FILTERS.map((each) => [each, t(each)]),
        setFilter,
      ),
    },
    whenLoaded(list, ({ items }) =>
      items.length
        ? rows(items.map((job) => row(describe(job), controls(job))))
        : empty("Workflow", t("none"), t("advice")),
    ),
    moreButton(list),
  );
}

/** @param {Api<"Job">} job */
function describe({ id, status, outcomes, attempts, last_error, last_error_at, ...job }) {
  const learned =
    outcomes &&
    OUTCOMES.filter((kind) => outcomes[kind]).map((kind) => t(kind, { n: outcomes[kind] }));
  return {
    key: id,
    title: [
      badge(t(status), TONES[status]),
      " ",
      t("turn", { session: job.session_id, turn: job.turn_id }),
    ],
    about: [
      meta(
        age(job.created_at),
        attempts > 1 && t("attempts", { n: attempts }),
        learned && (learned.join(", ") || t("nothing")),
      ),
      status !== "succeeded" &&
        last_error_at &&
        h("p", { class: "failure" }, `${formatTime(last_error_at)} · ${last_error}`),
    ],
  };
}
