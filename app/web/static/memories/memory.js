import { hasDraft } from "../core/drafts.js";
import { ApiError, problemOf } from "../core/errors.js";
import { formatDate, formatTime } from "../core/format.js";
import { label } from "../core/labels.js";
import { useLoad } from "../core/loading.js";
import { href } from "../core/route.js";
import { words } from "../core/words.js";
import { badge, facts, storedText, tagList, view } from "../ui/layout.js";
import { notice, whenLoaded } from "../ui/states.js";
import { h } from "../vendor/preact.js";
import { MemoryActions } from "./actions.js";
import { Correct } from "./correct.js";
import { marks } from "./entry.js";
import { getMemory, lastChanged } from "./requests.js";
import { Sources } from "./sources.js";
import { metadataLines } from "./typed.js";
import { Versions } from "./versions.js";

const t = words({
  editors: ["Who can edit", "谁能编辑"],
  owner: ["Only you", "只有你"],
  project_editors: ["The project's editors and admins", "项目的编辑者和管理员"],
  organization_editors: ["The organization's editors and admins", "组织的编辑者和管理员"],
  origin: ["Source", "来源"],
  manual: ["Written by hand", "手动新建"],
  learned: ["Learned", "学习得来"],
  imported: ["Imported", "导入"],
  expired: [
    "Past its end date: it is recalled only for a question about that time.",
    "已过截止日期：只有问到那段时间时才会召回。",
  ],
  forgotten: [
    "Forgotten: it is not recalled, and this scope will not learn it again.",
    "已遗忘：不会被召回，这一层也不会再把它学回来。",
  ],
});

/** @param {{account: Account, id: string, editing: boolean}} props */
export function MemoryView({ account, id, editing }) {
  const { data: read, error } = useLoad(() => getMemory(id), [id]);
  const changed = lastChanged.use();
  // A form that has just saved goes on without waiting for the memory to be read again.
  const isNewer = read ? (changed?.version ?? 0) > read.version : editing && hasDraft(id);
  const data = changed?.id === id && isNewer ? changed : read;
  const editable = account.mayChange(data) && data?.status === "active";
  // What is being typed stays on show, whatever becomes of the memory.
  if (editing && data && (editable || hasDraft(id))) return h(Correct, { account, memory: data });
  const isBadLink = problemOf(error)?.code === "invalid";
  return whenLoaded(
    { data, error: isBadLink ? new ApiError({ code: "not_found" }) : error },
    (memory) => details(account, memory),
  );
}

/** @param {Account} account @param {Memory} memory */
function details(account, memory) {
  const active = memory.status === "active";
  const inScope = href(`memories/${memory.id}`, { scope: memory.scope_id, search: "" });
  const metadata = metadataLines(memory.metadata);
  return view(
    { title: memory.title },
    h(MemoryActions, { account, memory }),
    !active && notice("warn", t("forgotten")),
    active && memory.expired && notice("warn", t("expired")),
    h("div", { class: "memory-text" }, storedText(memory.text)),
    facts([
      [
        label("status"),
        [badge(label(memory.status), active ? "good" : "warn"), " ", marks(memory)],
      ],
      [label("scope"), h("a", { href: inScope }, account.pathOf(memory.scope_id))],
      [
        t("editors"),
        [t(memory.editable_by), " ", !account.mayChange(memory) && badge(label("readOnly"))],
      ],
      [label("updated"), formatTime(memory.updated_at)],
      [label("said_at"), formatDate(memory.said_at)],
      [label("expires_at"), memory.expires_at && formatTime(memory.expires_at)],
      [label("tags"), memory.tags.length ? tagList(memory.tags) : label("none")],
      [label("metadata"), metadata && h("pre", null, metadata)],
      [t("origin"), t(memory.origin)],
    ]),
    h(Versions, { account, memory }),
    h(Sources, { memory }),
  );
}
