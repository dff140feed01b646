import { h, useLayoutEffect, useRef } from "../vendor/preact.js";
import { icon } from "./icon.js";

const PAUSE_MS = 200;

/**
 * Reports its text after a pause in typing, and never an input method's unfinished syllables.
 * @param {{label: string, value: string, onSearch: (text: string) => void, onDown?: () => void}} props
 */
export function SearchBox({ label, value, onSearch, onDown }) {
  const input = useRef(/** @type {HTMLInputElement | null} */ (null));
  const timer = useRef(0);
  const reported = useRef("");

  useLayoutEffect(() => {
    if (input.current && value !== reported.current) input.current.value = reported.current = value;
  }, [value]);

  useLayoutEffect(() => {
    input.current?.addEventListener("compositionend", () =>
      input.current?.dispatchEvent(new Event("input")),
    );
    return () => clearTimeout(timer.current);
  }, []);

  function report() {
    clearTimeout(timer.current);
    onSearch((reported.current = input.current?.value.trim() ?? ""));
  }

  return h(
    "div",
    { class: "search-box" },
    icon("Search"),
    h("input", {
      ref: input,
      type: "search",
      "aria-label": label,
      placeholder: label,
      onInput(event) {
        clearTimeout(timer.current);
        if (!event.isComposing) timer.current = setTimeout(report, PAUSE_MS);
      },
      onKeyDown(event) {
        if (event.key === "Enter") report();
        if (event.key === "ArrowDown" && onDown) {
          event.preventDefault();
          onDown();
        }
      },
    }),
  );
}
