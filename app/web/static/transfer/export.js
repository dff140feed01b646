import { api } from "../core/http.js";
import { words } from "../core/words.js";
import { toast } from "../ui/toasts.js";

const t = words({
  done: [
    "Exported your personal memories, active and forgotten.",
    "已导出你的个人记忆（活跃的和已遗忘的）。",
  ],
});

const KEEP_FILE_MS = 60_000;

export async function downloadExport() {
  const { data, response } = await api.GET("/v1/export", { parseAs: "blob" });
  const link = document.createElement("a");
  link.href = URL.createObjectURL(/** @type {Blob} */ (data));
  link.download = response.headers.get("Content-Disposition")?.split('"')[1] ?? "memories.json";
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEEP_FILE_MS);
  toast(t("done"));
}
