// An import that runs on the server, and goes on if the page is closed.
import { useAction } from "../core/actions.js";
import { ApiError } from "../core/errors.js";
import { api, body } from "../core/http.js";
import { label } from "../core/labels.js";
import { useLoad } from "../core/loading.js";
import { words } from "../core/words.js";
import { actions, button } from "../ui/button.js";
import { errorNotice, notice, whenLoaded } from "../ui/states.js";
import { h, useEffect } from "../vendor/preact.js";

const t = words({
  progress: ["Progress", "进度"],
  waiting: ["Reading the file…", "正在读取文件…"],
  written: ["{done} of {total}", "{done} / {total}"],
  goesOn: [
    "It goes on if you leave. Nothing shows until all of it is in.",
    "离开这个页面也会继续。全部写完之后才会显示出来。",
  ],
  cancelled: ["Cancelled: nothing was imported.", "已取消，没有导入任何内容。"],
  again: ["Choose a file again", "重新选择文件"],
});

const EVERY_SECONDS = 1;

/** @param {{id: string, onDone: (result: Api<"ImportResult">) => void, onLeave: () => void}} props */
export function ImportProgress({ id, onDone, onLeave }) {
  const params = { path: { import_id: id } };
  const loaded = useLoad(
    async (/** @type {Api<"ImportJob"> | undefined} */ known) =>
      known?.finished_at ? known : body(api.GET("/v1/import/jobs/{import_id}", { params })),
    [id],
    EVERY_SECONDS,
  );
  const { run, busy } = useAction();
  const cancel = () => run(() => api.POST("/v1/import/jobs/{import_id}/cancel", { params }));
  const result = loaded.data?.result;
  useEffect(() => void (result && onDone(result)), [Boolean(result)]);

  return whenLoaded(loaded, ({ status, done, total, error, error_code }) => {
    if (status === "failed" || status === "cancelled") {
      const failure = new ApiError({ code: error_code ?? "", detail: error ?? "" });
      return [
        status === "failed" ? errorNotice(failure) : notice("plain", t("cancelled")),
        actions(button(t("again"), { onClick: onLeave })),
      ];
    }
    return [
      h(
        "p",
        { class: "progress" },
        h("progress", { value: done, max: total || 1, "aria-label": t("progress") }),
        total ? t("written", { done, total }) : t("waiting"),
      ),
      actions(
        button(label("cancel"), { busy, onClick: cancel }),
        h("span", { class: "hint" }, t("goesOn")),
      ),
    ];
  });
}
