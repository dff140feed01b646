import { diffArrays } from "../vendor/diff.js";
import { h, useMemo } from "../vendor/preact.js";

// The browser's dictionary finds the words of Chinese, which has no spaces to split on.
const segmenter = new Intl.Segmenter("zh", { granularity: "word" });

// Texts further apart than this are shown as replaced whole: it is quicker, and reads better.
const MOST_CHANGED_WORDS = 600;

/** @param {string} text */
const wordsOf = (text) => Array.from(segmenter.segment(text), ({ segment }) => segment);

/** @param {string} before @param {string} after */
function compare(before, after) {
  const parts = diffArrays(wordsOf(before), wordsOf(after), { maxEditLength: MOST_CHANGED_WORDS });
  if (!parts) return [{ removed: before, added: after }];
  /** @type {{same?: string, removed: string, added: string}[]} */
  const runs = [{ removed: "", added: "" }];
  parts.forEach((part, index) => {
    const text = part.value.join("");
    const run = runs[runs.length - 1];
    // A space between two changed words belongs to the change, or a phrase would fall apart.
    const joins = text === " " && index > 0 && index < parts.length - 1;
    if (part.added) run.added += text;
    else if (part.removed) run.removed += text;
    else if (joins) Object.assign(run, { removed: run.removed + text, added: run.added + text });
    else runs.push({ same: text, removed: "", added: "" });
  });
  return runs;
}

/**
 * The words that changed. With `side`, only that text is shown, with its own changes marked.
 * @param {{before: string, after: string, side?: "before" | "after"}} props
 */
export function Difference({ before, after, side }) {
  const runs = useMemo(() => compare(before, after), [before, after]);
  return h(
    "p",
    { class: "stored-text" },
    runs.map((run) => [
      "same" in run && run.same,
      side !== "after" && run.removed && h("del", null, run.removed),
      side !== "before" && run.added && h("ins", null, run.added),
    ]),
  );
}

/** @param {[name: string, content: Children][]} sides */
export const sideBySide = (...sides) =>
  h(
    "div",
    { class: "side-by-side" },
    sides.map(([name, content]) =>
      h("div", { role: "group", "aria-label": name }, h("h3", null, name), content),
    ),
  );
