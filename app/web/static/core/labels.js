// Wording that several views share.
import { words } from "./words.js";

export const label = words({
  memory: ["Memory", "记忆"],
  settings: ["Settings", "设置"],
  save: ["Save", "保存"],
  cancel: ["Cancel", "取消"],
  close: ["Close", "关闭"],
  edit: ["Edit", "编辑"],
  delete: ["Delete", "删除"],
  back: ["Back", "返回"],
  newMemory: ["New memory", "新建记忆"],
  import: ["Import", "导入"],
  reviews: ["Reviews", "审核"],
  forget: ["Forget", "遗忘"],
  restore: ["Restore", "恢复"],
  promote: ["Promote", "提升"],
  approve: ["Approve", "批准"],
  reject: ["Reject", "拒绝"],
  batch: ["Batch actions", "批量操作"],
  selected: ["{n} selected", "已选 {n} 条"],
  deselect: ["Clear the selection", "取消选择"],
  undo: ["Undo", "撤销"],
  title: ["Title", "标题"],
  text: ["Content", "内容"],
  tags: ["Tags", "标签"],
  tagsHint: ["Separate them with commas", "用逗号分隔"],
  status: ["Status", "状态"],
  scope: ["Scope", "层级"],
  allScopes: ["All scopes", "全部层级"],
  updated: ["Updated", "更新时间"],
  name: ["Name", "名称"],
  pinned: ["Pinned", "置顶"],
  expired: ["Expired", "已过期"],
  expires_at: ["End date", "截止日期"],
  said_at: ["Date said", "记录日期"],
  metadata: ["Metadata", "元数据"],
  profile: ["Profile", "个人画像"],
  conversations: ["Conversations", "对话"],
  erase: ["Erase", "彻底删除"],
  readOnly: ["Read-only", "只读"],
  active: ["Active", "活跃"],
  forgotten: ["Forgotten", "已遗忘"],
  count: ["{n} {memory|memories}", "{n} 条记忆"],
  none: ["None", "无"],
  yes: ["Yes", "是"],
  no: ["No", "否"],
  device: ["Device notes", "设备记忆"],
});

export const toolLabel = words({
  index: ["Memory index", "记忆索引"],
  status: ["Memory status", "记忆状态"],
  recall: ["Recall", "召回"],
  jobs: ["Learning jobs", "工作流运行"],
});

export const noteLabel = words({
  shared_not_recalled: [
    "Organization, project and topic memory was not recalled.",
    "没有召回组织、项目和主题的记忆。",
  ],
  injection_off: [
    "Injection is off in your settings, so only hand-picked memories are attached.",
    "“向提示注入记忆”已关闭，只会带上你手选的记忆。",
  ],
  literal_only: ["Matched by words only, not by meaning.", "只按字面匹配，没有按意思查找。"],
  index_building: [
    "The index is being built, so some memories match by words only.",
    "索引正在构建，部分记忆暂时只按字面匹配。",
  ],
  not_reranked: ["The reranker was not available.", "重排模型不可用，结果未经重排。"],
});
