// What the page says for each reason or code that the server gives, with its parameters.

/** @type {Record<string, [english: string, chinese: string]>} */
export const REFUSALS = {
  unreachable: [
    "The server cannot be reached. Check that it is running, then try again.",
    "连不上服务器。请确认它正在运行，然后重试。",
  ],
  server_away: [
    "The workbench cannot reach the server. Start it, or check the network, then try again.",
    "工作台连不上服务器。请启动服务器或检查网络，然后重试。",
  ],
  timed_out: [
    "The server is not answering. The page catches up when it does.",
    "服务器没有响应。它恢复后，页面会自动更新。",
  ],
  unconfirmed: [
    "The server did not answer, so this may or may not have been done. Look before you try again.",
    "服务器没有响应，不确定这一步是否已完成。请先查看，再决定是否重试。",
  ],
  expired: ["You were signed out because your token expired.", "你的令牌已过期，所以退出了登录。"],
  revoked: [
    "You were signed out because your token was revoked or is no longer valid.",
    "你的令牌已被吊销或已失效，所以退出了登录。",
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
  promote_singly: [
    "You cannot write the level above. Promote these one at a time, for review there.",
    "你不能修改上一级。请逐条提升，它们会进入那一层的审核。",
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
  proposal_changed: [
    "Someone edited this proposal meanwhile. Read it again, then decide.",
    "这条提议刚被人编辑过，请重新看过再决定。",
  ],
  not_settled: ["This review is waiting again already.", "这一项已经退回待审了。"],
  cannot_undo: ["A promotion cannot be undone.", "提升不能撤销。"],
  memory_changed: [
    "The memory changed after this was approved. Correct or forget it instead.",
    "批准之后这条记忆又被改过，不能撤销。请改用“修正”或“遗忘”。",
  ],
  fingerprint_mismatch: [
    "Your memories changed since the preview. Check the new preview, then confirm.",
    "预览之后记忆有了变化。请核对新的预览，再确认导入。",
  ],
  bad_successor: ["The successor must be another user.", "接任的必须是另一位用户。"],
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
  overloaded: ["The server is overloaded. Try again.", "服务器太忙，请稍后重试。"],
  rate_limited: ["Too many requests. Try again shortly.", "请求太频繁，请稍后再试。"],
  request_timeout: ["The upload stalled. Try again.", "上传中断了，请重试。"],
  too_large: ["It may have at most {megabytes} MB.", "内容太大，不能超过 {megabytes} MB。"],
  disk_full: ["The server's disk is full.", "服务器的磁盘已满。"],
  internal_error: [
    "Something went wrong on the server. Its log has more.",
    "服务器内部出错，详情见它的日志。",
  ],
  server_admin_only: ["Only a server admin may do this.", "只有服务器管理员可以这样做。"],
  expiry_in_past: ["The expiry lies in the past.", "过期时间不能早于现在。"],
  last_server_admin: ["The last server admin cannot be deleted.", "不能删除最后一位服务器管理员。"],
  too_many_tags: ["A memory may have at most {limit} tags.", "一条记忆最多只能有 {limit} 个标签。"],
  kept_too_long: [
    "This server keeps conversations for at most {limit} days.",
    "这台服务器最多只保留 {limit} 天的对话。",
  ],
  unchanged: [
    "No field was changed, so nothing was saved. A reason is kept only with a change.",
    "没有改动任何内容，所以没有保存。原因只会随改动一起保存。",
  ],
  metadata_line: [
    "Line {line} of the metadata is not of the form “name = value”.",
    "元数据第 {line} 行不是“名称 = 值”的形式。",
  ],
  file_changed: [
    "The file changed or moved after you chose it. Choose it again.",
    "选好之后，这个文件被改动或移走了。请重新选择。",
  ],

  // Of a file to import.
  bad_file: ["Something in it is not as its format requires.", "里面有不符合格式要求的内容。"],
  empty: ["It holds no memories.", "里面没有记忆。"],
  not_text: ["It is not text in UTF-8.", "它不是 UTF-8 编码的文本。"],
  broken_json: ["The JSON is broken.", "JSON 不完整或有语法错误。"],
  broken_zip: ["The archive is broken.", "压缩包已损坏。"],
  no_header: [
    "The table has no header. Name the column of memories “text” in its first row.",
    "表格没有表头。请在第一行把记忆所在的列命名为“text”。",
  ],
  bad_date: ["The date in “{field}” cannot be read.", "读不懂“{field}”里的日期。"],
  bad_field: [
    "“{field}” is missing, too long or of the wrong kind.",
    "“{field}”缺失、过长或类型不对。",
  ],
  conversations: [
    "It holds conversations. Bring them in with “banz memory import-chats”.",
    "这是对话记录，请用“banz memory import-chats”导入。",
  ],
  newer_format: ["A newer banz wrote it. Upgrade first.", "它来自更新版本的 banz，请先升级。"],
  template: ["It is a template.", "这是一个模板。"],
  choose_user: ["Choose whose memories to import.", "请选择导入谁的记忆。"],
  past_limit: ["It is past the limit of {limit}.", "超过了 {limit} 的上限。"],
  imports_under_way: [
    "Earlier imports are still under way. Wait for one to end.",
    "之前的导入还没完成，请等一个结束后再试。",
  ],
  file_dropped: ["The server no longer has the file.", "服务器上已经没有这个文件了。"],

  // Of jobs, models and the index.
  storage_failed: ["The server could not write to its storage.", "服务器写入存储时出错。"],
  scope_busy: ["The scope kept changing meanwhile.", "这一层一直在变化，没能写入。"],
  model_key_refused: [
    "The model's service refuses the API key. An admin must check it.",
    "模型服务拒绝了 API 密钥，请管理员检查密钥。",
  ],
  model_no_credit: ["The model's account is out of credit.", "模型服务的账户余额不足。"],
  model_not_found: [
    "The model's service does not know this model or address.",
    "模型服务找不到这个模型，请检查模型名称和地址。",
  ],
  model_rate_limited: ["The model's service is limiting requests.", "模型服务正在限流。"],
  model_unreachable: ["The model's service cannot be reached.", "连不上模型服务。"],
  model_unavailable: ["The model is not available.", "模型暂时不可用。"],
  model_request_refused: ["The model's service refused the request.", "模型服务拒绝了请求。"],
  model_bad_answer: ["The model's answer could not be read.", "读不懂模型的回答。"],
  model_download_failed: ["The model could not be downloaded.", "模型下载失败。"],
  model_loading: ["The model is still loading.", "模型还在加载。"],
  index_unavailable: ["The vector index is not available.", "向量索引暂时不可用。"],
  index_not_configured: ["No embedding model is configured.", "没有配置向量模型。"],
  indexing_failed: ["Indexing failed.", "构建索引时出错。"],

  // Of one field.
  blank: ["{field} must not be blank.", "{field}不能为空。"],
  missing: ["{field} is required.", "必须填写{field}。"],
  string_too_short: ["{field} must not be blank.", "{field}不能为空。"],
  string_too_long: [
    "{field} may have at most {max_length} characters.",
    "{field}最多 {max_length} 个字。",
  ],
  too_long: ["{field}: at most {max_length} are allowed.", "{field}最多 {max_length} 个。"],
  greater_than_equal: ["{field} must be at least {ge}.", "{field}不能小于 {ge}。"],
  less_than_equal: ["{field} must be at most {le}.", "{field}不能大于 {le}。"],
  time_out_of_range: [
    "{field} must lie between the years 1900 and 9000.",
    "{field}必须在 1900 年到 9000 年之间。",
  ],
  too_many_bytes: ["{field} may have at most {limit} bytes.", "{field}最多 {limit} 字节。"],
};

/** @type {Record<string, [english: string, chinese: string]>} */
export const FIELD_NAMES = {
  text: ["The content", "内容"],
  title: ["The title", "标题"],
  tags: ["Tags", "标签"],
  tag: ["A tag", "每个标签"],
  reason: ["The reason", "原因"],
  name: ["The name", "名称"],
  query: ["The message", "输入的内容"],
  q: ["The filter", "筛选条件"],
  metadata: ["The metadata", "元数据"],
  said_at: ["The date said", "记录日期"],
  expires_at: ["The end date", "截止日期"],
};
