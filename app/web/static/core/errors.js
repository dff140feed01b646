import { language, words } from "./words.js";

export class ApiError extends Error {
  /** @param {Pick<Api<"Problem">, "code"> & Partial<Api<"Problem">>} problem */
  constructor(problem) {
    super(problem.detail ?? problem.code);
    this.problem = problem;
  }
}

/** @param {unknown} error */
export const problemOf = (error) => (error instanceof ApiError ? error.problem : undefined);

/** @satisfies {Record<string, [string, string]>} */
const REMEDIES = {
  unreachable: [
    "The server cannot be reached. Check that it is running, then try again.",
    "连不上服务器。请确认它正在运行，然后重试。",
  ],
  server_away: [
    "The workbench cannot reach the server. Start it, or check the network, then try again.",
    "工作台连不上服务器。请启动服务器或检查网络，然后重试。",
  ],
  not_logged_in: [
    "This computer is not logged in. Run “banz login” or “banz serve”, then try again.",
    "这台电脑还没有登录。请运行“banz login”或“banz serve”，然后重试。",
  ],
  unauthenticated: ["This token is not valid.", "这个令牌无效。"],
  token_expired: ["This token has expired.", "这个令牌已过期。"],
  link_used: [
    "This link was used already or has expired. Sign in with a token.",
    "这个链接已用过或已过期，请用令牌登录。",
  ],
  not_found: ["It no longer exists, or you may not read it.", "它已不存在，或者你没有权限查看。"],
  forbidden: [
    "You may not do this here. Ask an admin of the scope for a higher role.",
    "你没有权限这样做，请向这一层的管理员申请。",
  ],
  read_only_token: ["You are signed in with a read-only token.", "你登录用的是只读令牌。"],
  duplicate: [
    "That scope already holds the same text, active or forgotten.",
    "这一层已有内容相同的记忆（活跃的或已遗忘的）。",
  ],
  forgotten: ["This memory is forgotten. Restore it first.", "这条记忆已遗忘，请先恢复。"],
  no_parent: [
    "Personal and organization memories have no level above.",
    "个人记忆和组织记忆已在最上一级，不能再提升。",
  ],
  stale_version: [
    "Someone changed it meanwhile. Look at it again, then retry.",
    "它刚被别人改过，请看过最新内容后重试。",
  ],
  target_changed: [
    "The memory changed meanwhile. Compare again, then decide.",
    "这条记忆刚被改过，请重新对比后再决定。",
  ],
  already_settled: ["Someone has settled this review already.", "这一项已经有人处理了。"],
  fingerprint_mismatch: [
    "Your memories changed since the preview. Check the new preview, then confirm.",
    "预览之后记忆有了变化。请核对新的预览，再确认导入。",
  ],
  scope_not_empty: [
    "A memory was added there just now. Cancel, and look again before you delete it.",
    "那里刚新增了记忆。请先取消，看过之后再删除。",
  ],
  last_admin: [
    "The last admin cannot be removed. Make someone else an admin first.",
    "不能移除最后一位管理员，请先指定另一位管理员。",
  ],
  name_taken: ["Another user has this name.", "这个名字已有人使用。"],
  no_such_user: [
    "No user has this name. A server admin can add one under Users.",
    "没有这个用户。服务器管理员可以在“用户”里添加。",
  ],
  learning_off: [
    "Learning from turns is off. Turn it on in Settings first.",
    "“从你的轮次中学习”已关闭，请先在设置里打开。",
  ],
  job_finished: ["This job has succeeded already.", "这个任务已经完成了。"],
  turn_text_gone: ["This job's turn is no longer kept.", "这个任务的对话内容已不再保留。"],
  database_unavailable: ["The database is busy or away. Try again.", "数据库暂时不可用，请重试。"],
};

// The server's own sentence names the field, line or limit; Chinese readers get a lead-in.
/** @type {Record<string, string>} */
const CHINESE_LEADS = {
  invalid: "填写的内容有误",
  bad_file: "这个文件无法导入",
  too_large: "内容太大",
  rate_limited: "请求太频繁，请稍后再试",
};

/** @type {(code: string) => string} */
const remedy = words(/** @type {Record<string, [string, string]>} */ (REMEDIES));

/**
 * What went wrong, and what to do.
 * @param {unknown} error
 */
export function explain(error) {
  const code = problemOf(error)?.code ?? "";
  if (code in REMEDIES) return remedy(code);
  const detail = error instanceof Error ? error.message : String(error);
  return language.value === "en" ? detail : `${CHINESE_LEADS[code] ?? "操作没有成功"}：${detail}`;
}
