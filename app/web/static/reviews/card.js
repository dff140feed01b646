import { useAction } from "../core/actions.js";
import { useDraft } from "../core/drafts.js";
import { focusOn, isInSight, isTyping } from "../core/keyboard.js";
import { label } from "../core/labels.js";
import { TITLE_CHARS } from "../core/limits.js";
import { refresh } from "../core/loading.js";
import { words } from "../core/words.js";
import { actions, button } from "../ui/button.js";
import { Form, TextField, checkbox } from "../ui/fields.js";
import { age } from "../ui/layout.js";
import { h, useRef } from "../vendor/preact.js";
import { proposal, reviewName } from "./proposal.js";
import { canUndo, settle } from "./requests.js";

const t = words({
  both: ["Keep both", "都保留"],
  proposed: ["Edit the proposal", "编辑提议内容"],
  tick: ["Select", "勾选"],
  others: ["It waits for someone who can edit this scope.", "等能修改这一层的人来处理。"],
});

/**
 * @param {object} props
 * @param {Account} props.account
 * @param {Review} props.review
 * @param {boolean} props.ticked
 * @param {() => void} props.onTick
 * @param {() => void} props.onSettled
 */
export function ReviewCard({ account, review, ticked, onTick, onSettled }) {
  const card = useRef(/** @type {HTMLElement | null} */ (null));
  const draft = useDraft(review.id, { editing: false, text: "", title: "", firstTitle: "" });
  const { run, busy } = useAction();
  const { editing, text, title, firstTitle } = draft.value;
  const writable = account.mayChange(review);
  const open = writable && review.status === "pending";
  const replaces = review.target_scope_id === review.scope_id;
  // A title that is left alone goes on following the text, if it did.
  const edits = editing ? { text, title: title === firstTitle ? undefined : title } : {};

  /** @param {Api<"ReviewAction">} action @param {Api<"Approval">} [choice] */
  const decide = (action, choice) =>
    run(async () => {
      await settle(action, [review], choice);
      draft.discard();
      onSettled();
    });

  const approve = () => decide("approve", edits);
  const keepBoth = () => replaces && decide("approve", { ...edits, keep_both: true });
  const reject = () => decide("reject");

  function edit() {
    const title = review.resulting_title;
    draft.change({ editing: true, text: review.text, title, firstTitle: title });
    if (ticked) onTick();
  }

  function stopEditing() {
    draft.change({ editing: false });
    draft.discard();
    card.current?.focus();
    refresh();
  }

  /** @param {KeyboardEvent} event */
  function onKeyDown(event) {
    if (event.key === "Enter" && event.target === card.current && ticked) {
      event.preventDefault();
      return focusOn(".batch-bar button");
    }
    const plain = !(event.ctrlKey || event.metaKey || event.altKey || event.repeat);
    const commands = { a: approve, e: edit, b: keepBoth, r: reject, x: onTick };
    const command = new Map(Object.entries(commands)).get(event.key.toLowerCase());
    if (!command || !plain || !open || editing || isTyping(event)) return;
    event.preventDefault();
    // The page may have been scrolled since the card took the focus.
    if (card.current && isInSight(card.current)) command();
    else card.current?.scrollIntoView({ block: "nearest" });
  }

  function controls() {
    const both = replaces && button(t("both"), { busy, onClick: keepBoth });
    if (review.settled_at) {
      const undo = button(label("undo"), { icon: "Undo2", busy, onClick: () => decide("undo") });
      return actions(
        writable && canUndo(review) && undo,
        h("span", { class: "hint" }, age(review.settled_at)),
      );
    }
    if (!writable) return h("p", { class: "hint" }, t("others"));
    if (!editing) {
      return actions(
        button(label("approve"), { icon: "Check", look: "primary", busy, onClick: approve }),
        button(label("edit"), { icon: "Pencil", onClick: edit }),
        both,
        button(label("reject"), { icon: "X", look: "quiet danger", busy, onClick: reject }),
      );
    }
    return h(
      Form,
      { onSubmit: approve, onCancel: stopEditing },
      h(TextField, {
        label: label("title"),
        value: title,
        onInput: (title) => draft.change({ title }),
        maxLength: TITLE_CHARS,
        readOnly: busy,
      }),
      h(TextField, {
        label: t("proposed"),
        value: text,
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
    proposal(
      account,
      review,
      editing ? text : review.text,
      open && checkbox(t("tick"), ticked, onTick, { disabled: editing }),
    ),
    controls(),
  );
}
