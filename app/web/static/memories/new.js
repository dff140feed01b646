import { useAction } from "../core/actions.js";
import { useDraft } from "../core/drafts.js";
import { splitTags } from "../core/format.js";
import { api, body } from "../core/http.js";
import { label } from "../core/labels.js";
import { replace, route } from "../core/route.js";
import { words } from "../core/words.js";
import { Form, selectField } from "../ui/fields.js";
import { view } from "../ui/layout.js";
import { toast } from "../ui/toasts.js";
import { h, useState } from "../vendor/preact.js";
import { formEnd, tagsField, titleAndText } from "./form.js";

const t = words({
  about: ["One fact, kept word for word.", "一条记忆写一件事，内容会原样保存。"],
  saved: ["Saved", "已保存"],
});

/** @param {{account: Account, scopeId: string | undefined}} props */
export function NewMemory({ account, scopeId }) {
  const writable = account.inTreeOrder.filter((scope) => scope.writable);
  const [target, setTarget] = useState(
    (writable.find(({ id }) => id === scopeId) ?? writable[0]).id,
  );
  const draft = useDraft("new", { title: "", text: "", tags: "" });
  const action = useAction({ inline: true });

  async function save() {
    const { title, text, tags } = draft.value;
    const fields = { title, text, tags: splitTags(tags), scope_id: target };
    const memory = await body(api.POST("/v1/memories", { body: fields }));
    draft.discard();
    toast(t("saved"));
    replace(`memories/${memory.id}`, {
      scope: route.value.scope && target,
      status: "active",
      search: "",
    });
  }

  function cancel() {
    draft.discard();
    replace("");
  }

  return view(
    { title: label("newMemory"), about: t("about") },
    h(
      Form,
      { onSubmit: () => action.run(save) },
      selectField(
        label("scope"),
        target,
        writable.map(({ id }) => [id, account.pathOf(id)]),
        setTarget,
      ),
      titleAndText(draft),
      tagsField(draft),
      formEnd(action, cancel),
    ),
  );
}
