import { FIELD_NAMES, REFUSALS } from "./refusals.js";
import { words } from "./words.js";

export class ApiError extends Error {
  /** @param {Pick<Api<"Problem">, "code"> & Partial<Api<"Problem">>} problem */
  constructor(problem) {
    super(problem.detail ?? problem.code);
    this.problem = problem;
  }
}

/** @param {unknown} error */
export const problemOf = (error) => (error instanceof ApiError ? error.problem : undefined);

const PASSING = [
  "unreachable",
  "timed_out",
  "server_away",
  "not_logged_in",
  "database_unavailable",
];

/** Whether the same request may succeed later. @param {unknown} error */
export const mayPass = (error) => PASSING.includes(problemOf(error)?.code ?? "");

const t = words({
  failed: ["{detail}", "操作没有成功：{detail}"],
  badFile: ["This file cannot be imported{place}. {why}", "这个文件无法导入{place}。{why}"],
  place: [" ({parts})", "（{parts}）"],
  file: ["{value}", "{value}"],
  entry: ["entry {value}", "第 {value} 条"],
  line: ["line {value}", "第 {value} 行"],
});
const refusal = words(REFUSALS);
const fieldName = words(FIELD_NAMES);

/**
 * The page's sentence for a code, if it has one and all the values that it needs.
 * @param {string | null | undefined} code @param {Record<string, any> | null} [params]
 */
export function worded(code, params) {
  const needed = REFUSALS[code ?? ""]?.[0].match(/(?<=\{)\w+(?=\})/g) ?? [];
  const known = code && code in REFUSALS && needed.every((name) => name in (params ?? {}));
  return known ? refusal(code, params ?? {}) : undefined;
}

/** @param {Api<"FieldError">} fault */
function wordedFault({ field: path, code, params, message }) {
  const name = path.startsWith("tags.") ? "tag" : path.split(".")[0];
  const field = name in FIELD_NAMES ? fieldName(name) : path;
  return worded(code, { ...params, field }) ?? t("failed", { detail: `${path}: ${message}` });
}

/** Where in the file, and why. @param {Partial<Api<"Problem">>} problem */
function wordedFile({ reason, params }) {
  const parts = /** @type {const} */ (["file", "entry", "line"])
    .filter((part) => params?.[part])
    .map((part) => t(part, { value: String(params?.[part]) }))
    .join(", ");
  const kind = reason === "bad_file" && params?.field ? "bad_field" : reason;
  const why = worded(kind, params) ?? refusal("bad_file");
  return t("badFile", { place: parts && t("place", { parts }), why });
}

/**
 * What went wrong, and what to do.
 * @param {unknown} error
 */
export function explain(error) {
  const { errors, reason, code, params } = problemOf(error) ?? {};
  if (errors?.length) return [...new Set(errors.map(wordedFault))].join(" ");
  if (code === "bad_file") return wordedFile({ reason, params });
  const detail = error instanceof Error ? error.message : String(error);
  return worded(reason, params) ?? worded(code, params) ?? t("failed", { detail });
}
