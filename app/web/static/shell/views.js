// Which view an address shows on the right.
import { Conversation } from "../conversations/conversation.js";
import { conversationsView } from "../conversations/list.js";
import { isWorkbench } from "../core/http.js";
import { NoteView } from "../device/note.js";
import { NewNote } from "../device/note-editor.js";
import { Manage } from "../manage/manage.js";
import { MemoryView } from "../memories/memory.js";
import { NewMemory } from "../memories/new.js";
import { overview } from "../memories/overview.js";
import { Profile } from "../recall/profile.js";
import { RecallTool } from "../recall/tool.js";
import { reviewsView } from "../reviews/reviews.js";
import { IndexTool } from "../tools/index.js";
import { JobsTool } from "../tools/jobs.js";
import { StatusTool } from "../tools/status.js";
import { Import } from "../transfer/import.js";
import { whenLoaded } from "../ui/states.js";
import { h } from "../vendor/preact.js";

const WITHOUT_LIST = ["manage", "reviews", "profile", "conversations", "import", "tools"];

/** The other views take the list's room. @param {Route} place */
export const hasList = ({ path }) => !WITHOUT_LIST.includes(path[0]);

/** @param {Route} place @param {import("../core/loading.js").Loaded<Account>} loaded */
export function viewFor(place, loaded) {
  const [name, id, mode] = place.path;
  const editing = mode === "edit";

  // These also work while the server is away.
  if (name === "notes" && isWorkbench) {
    return id ? h(NoteView, { key: id, id, editing }) : h(NewNote, null);
  }
  if (name === "tools" && id === "status") return h(StatusTool, null);

  return whenLoaded(loaded, (account) => {
    if (name === "memories" && id) return h(MemoryView, { key: id, account, id, editing });
    if (name === "new")
      return h(NewMemory, { key: `${place.scope} ${place.options.source}`, account, place });
    if (name === "manage") return h(Manage, { account, place });
    if (name === "reviews") return reviewsView(account, place);
    if (name === "profile") return h(Profile, { account, place });
    if (name === "conversations" && id) return h(Conversation, { key: id, account, place });
    if (name === "conversations") return conversationsView(account, place);
    if (name === "import") return h(Import, { account, place });
    if (name === "tools" && id === "index") return h(IndexTool, { account });
    if (name === "tools" && id === "recall") return h(RecallTool, { account, place });
    if (name === "tools" && id === "jobs") return h(JobsTool, { account, place });
    return overview(account, place);
  });
}
