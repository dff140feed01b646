import { api, body } from "../core/http.js";
import { words } from "../core/words.js";
import { ask } from "../ui/dialog.js";
import { toast } from "../ui/toasts.js";

const t = words({
  done: [
    "Exported your personal memories, active and forgotten.",
    "已导出你的个人记忆（活跃的和已遗忘的）。",
  ],
  rest: ["Export your projects and conversations too?", "连个人项目和对话一起导出？"],
  restText: [
    "The file holds your personal memories only. A second one can add your personal projects ({projects}) and conversations ({conversations}).",
    "刚下载的文件里只有你的个人记忆。可以再导出一份完整的，加上 {projects} 个个人项目和 {conversations} 段对话。",
  ],
  everything: ["Export everything", "全部导出"],
  allDone: [
    "Exported your personal memories, projects and conversations.",
    "已导出你的个人记忆、个人项目和对话。",
  ],
});

const KEEP_FILE_MS = 60_000;

export async function downloadExport() {
  const contents = await body(api.GET("/v1/export/contents"));
  await download(false);
  if (!contents.projects && !contents.conversations) return;
  const text = t("restText", contents);
  ask({ title: t("rest"), text, confirm: t("everything"), action: () => download(true) });
}

/** @param {boolean} everything */
async function download(everything) {
  const params = { query: { everything } };
  const { data, response } = await api.GET("/v1/export", { params, parseAs: "blob" });
  const link = document.createElement("a");
  link.href = URL.createObjectURL(/** @type {Blob} */ (data));
  link.download = response.headers.get("Content-Disposition")?.split('"')[1] ?? "memories.json";
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEEP_FILE_MS);
  toast(t(everything ? "allDone" : "done"));
}
