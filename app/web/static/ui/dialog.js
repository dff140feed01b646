import { useAction } from "../core/actions.js";
import { session } from "../core/http.js";
import { label } from "../core/labels.js";
import { NAME_CHARS } from "../core/limits.js";
import { route } from "../core/route.js";
import { Store } from "../core/store.js";
import { h, useId, useLayoutEffect, useRef, useState } from "../vendor/preact.js";
import { actions, button } from "./button.js";
import { Form, TextField, checkboxField } from "./fields.js";
import { errorNotice } from "./states.js";

/**
 * @typedef {object} Question
 * @property {string} title
 * @property {string} [text]
 * @property {{label: string, value?: string}} [input] Asks for one line of text.
 * @property {string} [option] Asks yes or no, with a box that starts empty.
 * @property {string} confirm The label of the button that does it.
 * @property {boolean} [danger]
 * @property {(typed: string, ticked: boolean) => Promise<unknown>} action If it fails, the dialog
 *   stays and says why.
 */

/** @type {Store<Question | null>} */
const asked = new Store(null);

/** @param {Question} question */
export const ask = (question) => asked.set(question);

export function Dialogs() {
  const question = asked.use();
  useLayoutEffect(() => asked.set(null), [route.use(), session.use()]);
  return question && h(Dialog, { key: question, question });
}

/** @param {{question: Question}} props */
function Dialog({ question }) {
  const { title, text, input, option, confirm, danger, action } = question;
  const id = useId();
  const dialog = useRef(/** @type {HTMLDialogElement | null} */ (null));
  const [typed, setTyped] = useState(input?.value ?? "");
  const [ticked, setTicked] = useState(false);
  const { run, busy, error } = useAction({ inline: true });
  useLayoutEffect(() => dialog.current?.showModal(), []);

  function close() {
    dialog.current?.close();
    // The action may have asked the next question.
    if (asked.value === question) asked.set(null);
  }

  return h(
    "dialog",
    { ref: dialog, "aria-labelledby": id, onCancel: close },
    h(
      Form,
      { onSubmit: () => run(() => action(typed.trim(), ticked).then(close)) },
      h("h2", { id }, title),
      text && h("p", { class: "muted" }, text),
      input &&
        h(TextField, {
          label: input.label,
          value: typed,
          onInput: setTyped,
          required: true,
          maxLength: NAME_CHARS,
        }),
      option && checkboxField(option, ticked, setTicked),
      errorNotice(error),
      actions(
        button(label("cancel"), { onClick: close }),
        button(confirm, { submit: true, look: danger ? "danger" : "primary", busy }),
      ),
    ),
  );
}
