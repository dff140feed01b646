import { useAction } from "../core/actions.js";
import { useDraft } from "../core/drafts.js";
import { api } from "../core/http.js";
import { isInSight, isTyping } from "../core/keyboard.js";
import { label } from "../core/labels.js";
import { refresh } from "../core/loading.js";
import { words } from "../core/words.js";
import { actions, button } from "../ui/button.js";
import { Form, TextField } from "../ui/fields.js";
import { toast } from "../ui/toasts.js";
import { h, useRef } from "../vendor/preact.js";
import { proposal, reviewName } from "./proposal.js";

const t = words({
  approve: ["Approve", "批准"],
  reject: ["Reject", "拒绝"],
  both: ["Keep both", "都保留"],
  proposed: ["Edit the proposal", "编辑提议内容"],
  approved: ["Approved", "已批准"],
  keptBoth: ["Both are kept", "两条都已保留"],
  rejected: ["Rejected", "已拒绝"],
  others: ["It waits for someone who can edit this scope.", "等能修改这一层的人来处理。"],
});

/** @param {{account: Account, review: Review, onSettled: () => void}} props */
export function ReviewCard({ account, review, onSettled }) {
  const card = useRef(/** @type {HTMLElement | null} */ (null));
  const draft = useDraft(review.id, { text: /** @type {string | null} */ (null) });
  const { run, busy } = useAction();
  const edited = draft.value.text;
  const writable = account.mayChange(review);
  const replaces = review.target_scope_id === review.scope_id;
  const params = { path: { review_id: review.id } };

  /** @param {Api<"Approval">} choice */
  const approve = (choice = {}) =>
    run(async () => {
      // The version on show is the one that the reviewer compared with.
      const body = { ...choice, target_version: review.current_version };
      await api.POST("/v1/reviews/{review_id}/approve", { params, body });
      draft.discard();
      onSettled();
      toast(t(choice.keep_both ? "keptBoth" : "approved"));
    });

  const reject = () =>
    run(async () => {
      await api.POST("/v1/reviews/{review_id}/reject", { params });
      draft.discard();
      onSettled();
      toast(t("rejected"));
    });

  const keepBoth = () => replaces && approve({ keep_both: true, text: edited });
  const edit = () => draft.change({ text: review.text });

  function stopEditing() {
    draft.change({ text: null });
    draft.discard();
    card.current?.focus();
    refresh();
  }

  /** @param {KeyboardEvent} event */
  function onKeyDown(event) {
    const plain = !(event.ctrlKey || event.metaKey || event.altKey || event.repeat);
    const command = { a: approve, e: edit, b: keepBoth, r: reject }[event.key.toLowerCase()];
    if (!command || !plain || !writable || edited !== null || isTyping(event)) return;
    event.preventDefault();
    // The page may have been scrolled since the card took the focus.
    if (card.current && isInSight(card.current)) command();
    else card.current?.scrollIntoView({ block: "nearest" });
  }

  function controls() {
    const both = replaces && button(t("both"), { busy, onClick: keepBoth });
    if (!writable) return h("p", { class: "hint" }, t("others"));
    if (edited === null) {
      return actions(
        button(t("approve"), { icon: "Check", look: "primary", busy, onClick: () => approve() }),
        button(label("edit"), { icon: "Pencil", onClick: edit }),
        both,
        button(t("reject"), { icon: "X", look: "quiet danger", busy, onClick: reject }),
      );
    }
    return h(
      Form,
      { onSubmit: () => approve({ text: edited }), onCancel: stopEditing },
      h(TextField, {
        label: t("proposed"),
        value: edited,
        onInput: (text) => draft.change({ text }),
        rows: 3,
        required: true,
        focused: true,
        readOnly: busy,
      }),
      actions(
        button(label("save"), { submit: true, look: "primary", busy }),
        both,
        button(label("cancel"), { onClick: stopEditing, disabled: busy }),
      ),
    );
  }

  return h(
    "article",
    {
      ref: card,
      class: "review card stack",
      tabIndex: 0,
      "aria-label": reviewName(review),
      onKeyDown,
    },
    proposal(account, review, edited ?? review.text),
    controls(),
  );
}
