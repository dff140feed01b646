import { useAction } from "../core/actions.js";
import { ApiError, problemOf } from "../core/errors.js";
import { api, body } from "../core/http.js";
import { label } from "../core/labels.js";
import { IMPORT_BYTES } from "../core/limits.js";
import { currentPath, replace, setOptions } from "../core/route.js";
import { words } from "../core/words.js";
import { actions, button } from "../ui/button.js";
import { selectField } from "../ui/fields.js";
import { section, view } from "../ui/layout.js";
import { errorNotice, loading } from "../ui/states.js";
import { toast } from "../ui/toasts.js";
import { h, useRef, useState } from "../vendor/preact.js";
import { FilePicker } from "./file-picker.js";
import { outcome, sample } from "./preview.js";
import { ImportProgress } from "./progress.js";

/** @typedef {{file: File, format?: (typeof FORMATS)[number], user?: string}} Upload */

const t = words({
  about: [
    "Everything goes into your personal memory. Nothing is written until you confirm.",
    "导入的记忆一律进你的个人记忆。先看预览，确认之后才会写入。",
  ],
  readAs: ["Read it as", "文件格式"],
  guess: ["Whatever it looks like", "自动识别"],
  markdown: ["Markdown: a memory for each paragraph or item", "Markdown：每段或每项一条"],
  note: ["A note: one memory", "笔记：整篇一条"],
  list: ["A list: a memory for each item", "列表：每项一条"],
  lines: ["A memory on each line", "每行一条"],
  csv: ["CSV", "CSV"],
  json: ["JSON", "JSON"],
  whose: ["Whose memories", "导入谁的记忆"],
  choose: ["Choose…", "请选择…"],
  everyone: ["Everyone's", "所有人的"],
  preview: ["Preview", "预览"],
  format: ["Read as {format}. Duplicates are left out.", "按 {format} 格式读取。重复的不会导入。"],
  confirm: ["Confirm import", "确认导入"],
  done: ["Imported {n} {memory|memories}", "已导入 {n} 条记忆"],
});

const FORMATS = /** @type {const} */ (["markdown", "note", "list", "lines", "csv", "json"]);

// More than this takes longer than a request should, so it runs as a job.
const MOST_AT_ONCE = 2_000;

/**
 * The file is the request's body, as it is.
 * @template {object} More
 * @param {Upload} upload @param {More} more
 */
async function requestFor({ file, format, user }, more) {
  if (file.size > IMPORT_BYTES) {
    throw new ApiError({ code: "too_large", params: { megabytes: IMPORT_BYTES >> 20 } });
  }
  // A browser refuses a file that changed after it was chosen. In a request, that would look like
  // a lost connection.
  await file.arrayBuffer().catch(() => Promise.reject(new ApiError({ code: "file_changed" })));
  return {
    params: { query: { name: file.name, format, user, ...more } },
    body: file.name,
    bodySerializer: () => file,
    headers: { "Content-Type": "application/octet-stream" },
  };
}

/** @param {{account: Account, place: Route}} props */
export function Import({ account, place }) {
  const [upload, setUpload] = useState(/** @type {Upload | null} */ (null));
  const [preview, setPreview] = useState(/** @type {Api<"ImportPreview"> | null} */ (null));
  const users = useRef(/** @type {Api<"ImportUser">[]} */ ([]));
  const { run, busy, error } = useAction({ inline: true });
  const head = { title: label("import"), about: t("about") };

  /** @param {Upload} chosen */
  async function look(chosen) {
    if (chosen.file !== upload?.file) users.current = [];
    setUpload(chosen);
    setPreview(null);
    const seen = await body(api.POST("/v1/import/preview", await requestFor(chosen, {})));
    users.current = seen.users;
    setPreview(seen);
  }

  /** @param {Api<"ImportResult">} result */
  function finish(result) {
    toast(t("done", { n: result.new }));
    if (currentPath() !== "import") return;
    replace("", { scope: account.personal?.id, status: "active", search: "" });
  }

  /** @param {Upload} upload @param {Api<"ImportPreview">} preview */
  async function confirm(upload, { fingerprint, total, new_turns = 0 }) {
    try {
      const request = await requestFor(upload, { fingerprint });
      if (total + new_turns <= MOST_AT_ONCE)
        return finish(await body(api.POST("/v1/import", request)));
      const job = await body(api.POST("/v1/import/jobs", request));
      setPreview(null);
      setUpload(null);
      if (currentPath() === "import") setOptions({ job: job.id });
    } catch (error) {
      if (problemOf(error)?.code === "fingerprint_mismatch") await look(upload);
      throw error;
    }
  }

  /** @param {Upload} upload */
  function choices(upload) {
    /** @type {[NonNullable<Upload["format"]>, string][]} */
    const formats = FORMATS.map((format) => [format, t(format)]);
    /** @type {[string, string][]} */
    const owners = users.current.map(({ id, memories: n }) => [
      id,
      `${id} · ${label("count", { n })}`,
    ]);
    return h(
      "div",
      { class: "field-row" },
      selectField(t("readAs"), upload.format ?? "", [["", t("guess")], ...formats], (format) =>
        run(() => look({ file: upload.file, format: format || undefined })),
      ),
      owners.length > 1 &&
        selectField(
          t("whose"),
          upload.user ?? "",
          [["", t("choose")], ...owners, ["*", t("everyone")]],
          (user) => run(() => look({ ...upload, user: user || undefined })),
        ),
    );
  }

  const { job } = place.options;
  if (job) {
    return view(
      head,
      h(ImportProgress, { id: job, onDone: finish, onLeave: () => setOptions({ job: "" }) }),
    );
  }
  return view(
    head,
    h(FilePicker, { file: upload?.file ?? null, onPick: (file) => run(() => look({ file })) }),
    upload && choices(upload),
    errorNotice(error),
    busy && !preview && loading(),
    upload &&
      preview &&
      section(
        t("preview"),
        outcome(preview),
        actions(
          button(t("confirm"), {
            look: "primary",
            busy,
            disabled:
              !(preview.new || preview.new_projects || preview.new_turns) ||
              preview.warnings.some(({ reason }) => reason === "choose_user"),
            onClick: () => run(() => confirm(upload, preview)),
          }),
          h("span", { class: "hint" }, t("format", { format: preview.format })),
        ),
        sample(preview),
      ),
  );
}
