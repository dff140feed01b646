import { ApiError } from "../core/errors.js";
import { formatNumber, formatTime } from "../core/format.js";
import { api, body, isWorkbench } from "../core/http.js";
import { label, toolLabel } from "../core/labels.js";
import { useLoad } from "../core/loading.js";
import { words } from "../core/words.js";
import { getDeviceStatus } from "../device/requests.js";
import { badge, facts, figures, section, view } from "../ui/layout.js";
import { cause, errorNotice, notice, whenLoaded } from "../ui/states.js";
import { indexBadge } from "./index.js";

const t = words({
  about: ["Whether your conversations reach memory.", "你的对话是否在正常交给记忆。"],
  waiting: ["Turns waiting", "等待中的轮次"],
  ready: ["Turns ready", "已就绪的轮次"],
  computer: ["This computer", "这台电脑"],
  loggedIn: ["Logged in", "已登录"],
  handsOver: ["Hands conversations to memory", "把对话交给记忆"],
  spooled: ["Turns not sent yet", "尚未发出的轮次"],
  setAside: ["Turns that the server refused", "被服务器拒收的轮次"],
  server: ["Server", "服务器"],
  learns: ["Learns from your turns", "从你的轮次中学习"],
  learner: ["Learner", "学习器"],
  builtIn: ["Built in", "内置"],
  failedJobs: ["Failed jobs", "失败的任务"],
  reviews: ["Waiting for review", "待审"],
  lastError: ["Last error", "上次出错"],
  time: ["Time", "时间"],
  cause: ["Cause", "原因"],
  noError: ["Nothing has gone wrong.", "没有出过错。"],
});

const EVERY_SECONDS = 5;

/** @param {boolean} yes */
const yesOrNo = (yes) => (yes ? badge(label("yes"), "good") : badge(label("no"), "warn"));

async function load() {
  if (!isWorkbench) {
    const server = await body(api.GET("/v1/status"));
    return { overall: server, server, device: null };
  }
  const device = await getDeviceStatus();
  return { overall: device, server: device.server, device };
}

export function StatusTool() {
  return view(
    { title: toolLabel("status"), about: t("about") },
    whenLoaded(useLoad(load, [], EVERY_SECONDS), ({ overall, server, device }) => [
      device?.server_error && errorNotice(new ApiError(device.server_error)),
      server?.waiting_reason &&
        notice("warn", cause(server.waiting_reason_code, server.waiting_reason)),
      figures([
        [t("waiting"), formatNumber(overall.turns_waiting)],
        [t("ready"), overall.turns_ready === null ? "–" : formatNumber(overall.turns_ready)],
      ]),
      device &&
        section(
          t("computer"),
          facts([
            [t("loggedIn"), [yesOrNo(device.logged_in), " ", device.user]],
            [t("server"), device.url],
            [t("handsOver"), yesOrNo(device.hand_over)],
            [t("spooled"), formatNumber(device.turns_spooled)],
            [t("setAside"), device.turns_set_aside],
          ]),
        ),
      server &&
        section(
          t("server"),
          facts([
            [t("learns"), yesOrNo(server.learn_from_turns)],
            [t("learner"), server.learner === "built-in" ? t("builtIn") : server.learner],
            [toolLabel("index"), indexBadge(server.index)],
            [t("failedJobs"), formatNumber(server.jobs_failed)],
            [t("reviews"), formatNumber(server.reviews_pending)],
          ]),
        ),
      section(
        t("lastError"),
        overall.last_error
          ? facts([
              [t("time"), overall.last_error_at && formatTime(overall.last_error_at)],
              [
                t("cause"),
                cause(
                  overall.last_error === server?.last_error ? server.last_error_code : null,
                  overall.last_error,
                ),
              ],
            ])
          : notice("good", t("noError")),
      ),
    ]),
  );
}
