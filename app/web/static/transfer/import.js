import { useAction } from "../core/actions.js";
import { problemOf } from "../core/errors.js";
import { formatNumber } from "../core/format.js";
import { api, body } from "../core/http.js";
import { label } from "../core/labels.js";
import { IMPORT_BYTES } from "../core/limits.js";
import { go } from "../core/route.js";
import { words } from "../core/words.js";
import { preview as startOf } from "../memories/entry.js";
import { actions, button } from "../ui/button.js";
import { badge, figures, row, rows, section, view } from "../ui/layout.js";
import { errorNotice, loading } from "../ui/states.js";
import { toast } from "../ui/toasts.js";
import { h, useState } from "../vendor/preact.js";
import { FilePicker } from "./file-picker.js";

const t = words({
  about: [
    "Everything goes into your personal memory. Nothing is written until you confirm.",
    "导入的记忆一律进你的个人记忆。先看预览，确认之后才会写入。",
  ],
  tooLarge: ["A file may have at most {n} MB.", "文件不能超过 {n} MB。"],
  preview: ["Preview", "预览"],
  total: ["Total", "一共"],
  new: ["New", "新增"],
  duplicate: ["Duplicate", "重复"],
  format: ["Read as {format}. Duplicates are left out.", "按 {format} 格式读取。重复的不会导入。"],
  confirm: ["Confirm import", "确认导入"],
  done: ["Imported {n} {memory|memories}", "已导入 {n} 条记忆"],
});

/**
 * The file is the request's body, as it is.
 * @param {File} file
 */
const asBody = (file) => ({
  body: file.name,
  bodySerializer: () => file,
  headers: { "Content-Type": "application/octet-stream" },
});

/** @param {{account: Account}} props */
export function Import({ account }) {
  const [file, setFile] = useState(/** @type {File | null} */ (null));
  const [preview, setPreview] = useState(/** @type {Api<"ImportPreview"> | null} */ (null));
  const { run, busy, error } = useAction({ inline: true });

  /** @param {File} chosen */
  async function look(chosen) {
    setFile(chosen);
    setPreview(null);
    if (chosen.size > IMPORT_BYTES) throw new Error(t("tooLarge", { n: IMPORT_BYTES >> 20 }));
    setPreview(await body(api.POST("/v1/import/preview", asBody(chosen))));
  }

  /** @param {File} file @param {string} fingerprint */
  async function confirm(file, fingerprint) {
    try {
      const done = await body(
        api.POST("/v1/import", { ...asBody(file), params: { query: { fingerprint } } }),
      );
      toast(t("done", { n: done.new }));
      go("", { scope: account.personal?.id, status: "active", search: "" });
    } catch (error) {
      if (problemOf(error)?.code === "fingerprint_mismatch") await look(file);
      throw error;
    }
  }

  return view(
    { title: label("import"), about: t("about") },
    h(FilePicker, { file, onPick: (chosen) => run(() => look(chosen)) }),
    errorNotice(error),
    busy && !preview && loading(),
    file &&
      preview &&
      section(
        t("preview"),
        figures([
          [t("total"), formatNumber(preview.total)],
          [t("new"), formatNumber(preview.new)],
          [t("duplicate"), formatNumber(preview.duplicate)],
        ]),
        actions(
          button(t("confirm"), {
            look: "primary",
            busy,
            disabled: preview.new === 0,
            onClick: () => run(() => confirm(file, preview.fingerprint)),
          }),
          h("span", { class: "hint" }, t("format", { format: preview.format })),
        ),
        preview.sample.length > 0 &&
          rows(
            preview.sample.map(({ title, text, duplicate }, index) =>
              row(
                { key: String(index), title, about: startOf(text) },
                duplicate ? badge(t("duplicate")) : badge(t("new"), "good"),
              ),
            ),
          ),
      ),
  );
}
