import { useAction } from "../core/actions.js";
import { formatNumber } from "../core/format.js";
import { api, body } from "../core/http.js";
import { label, toolLabel } from "../core/labels.js";
import { useLoad } from "../core/loading.js";
import { words } from "../core/words.js";
import { actions, button } from "../ui/button.js";
import { badge, facts, view } from "../ui/layout.js";
import { cause, notice, whenLoaded } from "../ui/states.js";
import { toast } from "../ui/toasts.js";
import { h } from "../vendor/preact.js";

const t = words({
  about: [
    "It finds memories by meaning, also when the words differ.",
    "有了索引，说法不同也能按意思找到记忆。",
  ],
  not_configured: ["Not configured (literal recall)", "未配置（使用字面召回）"],
  loading: ["Loading the model", "正在加载模型"],
  building: ["Building", "正在构建"],
  ready: ["Ready", "已就绪"],
  failed: ["Failed", "出错"],
  howTo: [
    "Memories are matched by their words only. To find them by meaning too, start the server without BANZ_EMBEDDING_MODEL=none.",
    "现在只按字面匹配。想按意思查找，启动服务器时不要设置 BANZ_EMBEDDING_MODEL=none。",
  ],
  model: ["Model", "模型"],
  dimensions: ["Dimensions", "维度"],
  progress: ["Progress", "进度"],
  total: ["Memories on this server", "服务器上的记忆"],
  pending: ["Waiting to be indexed", "等待索引"],
  rebuild: ["Rebuild", "重新构建"],
  rebuildHint: ["Recall goes on meanwhile.", "构建期间召回照常进行。"],
  adminOnly: ["Only a server admin can rebuild it.", "只有服务器管理员可以重新构建。"],
  started: ["The rebuild has started", "已开始重新构建"],
});

const EVERY_SECONDS = 2;

/** @type {Record<Api<"IndexState">, Tone>} */
const TONES = {
  not_configured: "plain",
  loading: "accent",
  building: "accent",
  ready: "good",
  failed: "bad",
};

/** @param {Api<"IndexStatus">} index */
export const indexBadge = ({ state }) => badge(t(state), TONES[state]);

/** @param {{account: Account}} props */
export function IndexTool({ account: { me } }) {
  const loaded = useLoad(() => body(api.GET("/v1/index")), [], EVERY_SECONDS);
  const { run, busy } = useAction();
  const allowed = me.is_admin && !me.read_only;
  const rebuild = () => run(() => api.POST("/v1/index/rebuild").then(() => toast(t("started"))));

  /** @param {Api<"IndexStatus">} index */
  function details(index) {
    if (index.state === "not_configured") {
      return [facts([[label("status"), indexBadge(index)]]), notice("plain", t("howTo"))];
    }
    const progress = h(
      "span",
      { class: "progress" },
      h("progress", { value: index.progress, "aria-label": t("progress") }),
      `${Math.floor(index.progress * 100)}%`,
    );
    return [
      index.error && notice("bad", cause(index.error_code, index.error)),
      facts([
        [label("status"), indexBadge(index)],
        [t("model"), index.model],
        [t("dimensions"), index.dimensions],
        [t("progress"), progress],
        [t("total"), formatNumber(index.total)],
        [t("pending"), formatNumber(index.pending)],
      ]),
      actions(
        button(t("rebuild"), {
          icon: "RefreshCw",
          busy,
          disabled: !allowed || index.state === "loading",
          onClick: rebuild,
        }),
        h("span", { class: "hint" }, t(allowed ? "rebuildHint" : "adminOnly")),
      ),
    ];
  }

  return view({ title: toolLabel("index"), about: t("about") }, whenLoaded(loaded, details));
}
