import { h, useId, useLayoutEffect, useRef } from "../vendor/preact.js";

/**
 * Enter in a line submits it, and so does Ctrl-Enter or ⌘-Enter in a text area.
 * @param {{onSubmit: () => void, onCancel?: () => void, class?: string, children?: Children}} props
 */
export function Form({ onSubmit, onCancel, class: look = "stack", children }) {
  return h(
    /** @type {string} */ ("form"),
    {
      class: look,
      onSubmit(/** @type {Event} */ event) {
        event.preventDefault();
        onSubmit();
      },
      // The browser cannot point at a field that is folded away.
      onInvalidCapture(/** @type {Event} */ { target }) {
        /** @type {Element} */ (target).closest("details")?.setAttribute("open", "");
      },
      onKeyDown(/** @type {KeyboardEvent} */ event) {
        const form = /** @type {HTMLFormElement} */ (event.currentTarget);
        if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
        if (event.key === "Escape") onCancel?.();
      },
    },
    children,
  );
}

/**
 * @param {object} props
 * @param {string} props.label
 * @param {string} props.value
 * @param {(value: string) => void} props.onInput
 * @param {number} [props.rows] Makes it a text area.
 * @param {string} [props.hint]
 * @param {"text" | "password" | "date"} [props.type]
 * @param {boolean} [props.readOnly]
 * @param {string} [props.max]
 * @param {boolean} [props.required]
 * @param {boolean} [props.focused]
 * @param {number} [props.maxLength]
 */
export function TextField({ label, onInput, rows, hint, type = "text", focused, ...attributes }) {
  const id = useId();
  const control = useRef(/** @type {HTMLInputElement | null} */ (null));
  useLayoutEffect(() => {
    if (focused) control.current?.focus();
  }, []);
  return h(
    "div",
    { class: "field" },
    h("label", { for: id }, label),
    h(/** @type {string} */ (rows ? "textarea" : "input"), {
      ...attributes,
      ...(rows ? { rows } : { type }),
      id,
      ref: control,
      autocomplete: "off",
      "aria-describedby": hint && `${id}-hint`,
      onInput: () => onInput(control.current?.value ?? ""),
    }),
    hint && h("p", { id: `${id}-hint`, class: "hint" }, hint),
  );
}

/**
 * @template {string} T
 * @param {string} label @param {T} chosen @param {[T, string][]} choices
 * @param {(choice: T) => void} choose
 * @returns {Children}
 */
export function select(label, chosen, choices, choose) {
  return h(
    "select",
    {
      "aria-label": label,
      value: chosen,
      onChange: (/** @type {Event} */ { target }) =>
        choose(/** @type {T} */ (/** @type {HTMLSelectElement} */ (target).value)),
    },
    choices.map(([value, text]) => h("option", { value }, text)),
  );
}

/** @type {typeof select} */
export const selectField = (label, ...rest) =>
  h("label", { class: "field" }, h("span", null, label), select(label, ...rest));

/**
 * @param {string} label @param {boolean} checked @param {(checked: boolean) => void} onChange
 * @param {{role?: "switch", disabled?: boolean, indeterminate?: boolean}} [attributes]
 * @returns {Children}
 */
export function checkbox(label, checked, onChange, attributes) {
  return h(/** @type {string} */ ("input"), {
    ...attributes,
    type: "checkbox",
    "aria-label": label,
    checked,
    onChange: () => onChange(!checked),
  });
}

/** @type {typeof checkbox} */
export const checkboxField = (label, ...rest) =>
  h("label", { class: "check" }, checkbox(label, ...rest), label);
