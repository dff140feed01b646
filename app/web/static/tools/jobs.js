import { findings, turnHref } from "../conversations/turn.js";
import { useAction } from "../core/actions.js";
import { formatTime } from "../core/format.js";
import { api, body } from "../core/http.js";
import { label, toolLabel } from "../core/labels.js";
import { usePages } from "../core/loading.js";
import { setOptions } from "../core/route.js";
import { words } from "../core/words.js";
import { button } from "../ui/button.js";
import { select } from "../ui/fields.js";
import { age, badge, meta, row, rows, view } from "../ui/layout.js";
import { cause, empty, moreButton, whenLoaded } from "../ui/states.js";
import { h } from "../vendor/preact.js";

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

/** @param {Api<"JobStatus">} status */
export const jobBadge = (status) => badge(t(status), TONES[status]);

/** @param {{account: Account, place: Route}} props */
export function JobsTool({ account, place }) {
  const filter = FILTERS.find((each) => each === place.options.show) ?? "all";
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
        (show) => setOptions({ show }),
      ),
    },
    whenLoaded(list, ({ items }) =>
      items.length
        ? rows(items.map((job) => row(describe(account, job), controls(job))))
        : empty("Workflow", t("none"), t("advice")),
    ),
    moreButton(list),
  );
}

/** @param {Account} account @param {Api<"Job">} job */
function describe(account, job) {
  const { id, status, attempts, last_error, last_error_at } = job;
  const turn = t("turn", { session: job.session_id, turn: job.turn_id });
  const failure =
    last_error &&
    last_error_at &&
    h(
      "div",
      { class: "failure" },
      cause(job.last_error_code, last_error),
      h("p", null, formatTime(last_error_at)),
    );
  return {
    key: id,
    title: [jobBadge(status), " ", h("a", { href: turnHref(job) }, job.preview ?? turn)],
    about: [
      meta(
        age(job.created_at),
        job.preview && turn,
        attempts > 1 && t("attempts", { n: attempts }),
      ),
      status === "succeeded" ? findings(account, job.facts) : failure,
    ],
  };
}
