import { useAction } from "../core/actions.js";
import { hasDraft, useDraft } from "../core/drafts.js";
import { api } from "../core/http.js";
import { label } from "../core/labels.js";
import { currentPath, go, replace, route } from "../core/route.js";
import { words } from "../core/words.js";
import { Form, selectField } from "../ui/fields.js";
import { view } from "../ui/layout.js";
import { notice } from "../ui/states.js";
import { toast } from "../ui/toasts.js";
import { h, useState } from "../vendor/preact.js";
import { carryOn } from "./correct.js";
import { formEnd, memoryFields } from "./form.js";
import { changed } from "./requests.js";
import { BLANK, changesIn } from "./typed.js";

const t = words({
  about: ["One fact, kept word for word.", "一条记忆写一件事，内容会原样保存。"],
  resumed: ["This is your unsaved draft, for {scope}.", "这是你还没保存的草稿，会存到“{scope}”。"],
  saved: ["Saved", "已保存"],
  restored: [
    "A forgotten memory had this text, so that one was restored.",
    "有一条已遗忘的记忆内容相同，已把它恢复。",
  ],
});

/** @type {Map<string | undefined, Partial<typeof BLANK>>} */
const beginnings = new Map();

/**
 * Open the form on words from elsewhere. Each source has a draft of its own, so none is overwritten.
 * @param {string} source @param {Partial<typeof BLANK> & {scope_id: string}} fields
 */
export function beginMemory(source, fields) {
  beginnings.set(source, fields);
  go("new", { options: { source } });
}

/** @param {{account: Account, place: Route}} props */
export function NewMemory({ account, place }) {
  const { source } = place.options;
  const key = `new/${source ?? ""}`;
  const here = account.scope(place.scope);
  // The scope is part of the draft: what was begun in private must not move with the listing.
  const start = here?.writable ? here.id : account.inTreeOrder.find((scope) => scope.writable)?.id;
  const draft = useDraft(key, { ...BLANK, scope_id: start ?? "", ...beginnings.get(source) });
  const [resumed] = useState(hasDraft(key));
  const action = useAction({ inline: true });
  const { scope_id } = draft.value;
  const writable = account.inTreeOrder.filter((scope) => scope.writable).map(({ id }) => id);

  async function save() {
    const sent = draft.value;
    const body = { ...changesIn(sent), text: sent.text, scope_id };
    const memory = await changed(api.POST("/v1/memories", { body }));
    const latest = draft.latest();
    draft.discard();
    if (latest === sent) toast(t(memory.version === 1 ? "saved" : "restored"));
    else carryOn(memory, sent, latest);
    if (currentPath() !== "new") return;
    replace(`memories/${memory.id}${latest === sent ? "" : "/edit"}`, {
      scope: route.value.scope && scope_id,
      status: "active",
      search: "",
    });
  }

  function cancel() {
    draft.discard();
    if (source) history.back();
    else replace("");
  }

  return view(
    { title: label("newMemory"), about: t("about") },
    resumed && notice("plain", t("resumed", { scope: account.pathOf(scope_id) })),
    h(
      Form,
      { onSubmit: () => action.run(save) },
      selectField(
        label("scope"),
        scope_id,
        [...new Set([...writable, scope_id])].map((id) => [id, account.pathOf(id)]),
        (scope_id) => draft.change({ scope_id }),
      ),
      memoryFields(draft),
      formEnd(action, cancel),
    ),
  );
}
