import { hasDraft } from "../core/drafts.js";
import { api, body } from "../core/http.js";
import { moveFocus } from "../core/keyboard.js";
import { label } from "../core/labels.js";
import { usePages } from "../core/loading.js";
import { words } from "../core/words.js";
import { view } from "../ui/layout.js";
import { empty, moreButton, whenLoaded } from "../ui/states.js";
import { h, useLayoutEffect, useRef } from "../vendor/preact.js";
import { ReviewCard } from "./card.js";

const t = words({
  about: [
    "Learned facts and corrections that need your decision.",
    "等你确认的学习结果和修正建议。",
  ],
  none: ["Nothing to review", "没有待审的内容"],
  advice: [
    "Conflicts and your agent's corrections wait here. Nothing changes until you decide.",
    "学到的内容和已有记忆冲突，或者 agent 提出修正时，会在这里等你确认。",
  ],
  move: ["move", "选择"],
  approve: ["approve", "批准"],
  edit: ["edit", "编辑"],
  both: ["keep both", "都保留"],
  reject: ["reject", "拒绝"],
});

/** @param {{account: Account}} props */
export function Reviews({ account }) {
  const list = usePages(
    (cursor) => body(api.GET("/v1/reviews", { params: { query: { cursor } } })),
    [],
  );
  const cards = useRef(/** @type {HTMLDivElement | null} */ (null));
  const focusedAt = useRef(0);
  const shown = useRef(/** @type {Review[]} */ ([]));

  // A card that is being edited stays, with its text, though someone else has settled it.
  const pending = list.data?.items ?? [];
  const kept = shown.current.filter(
    ({ id }) => hasDraft(id) && !pending.some((review) => review.id === id),
  );
  const items = (shown.current = [...kept, ...pending]);
  const ids = items.map(({ id }) => id);

  /** @param {number} index */
  const cardAt = (index) => /** @type {HTMLElement | undefined} */ (cards.current?.children[index]);

  // The first card takes the focus, and a settled card hands it to the one that takes its place.
  useLayoutEffect(() => {
    if (document.activeElement?.matches("input, .review, .review *")) return;
    cardAt(Math.min(focusedAt.current, ids.length - 1))?.focus({
      preventScroll: !focusedAt.current,
    });
  }, [ids.join()]);

  return view(
    {
      title: label("reviews"),
      about: t("about"),
      tools: ids.length > 0 && shortcuts(),
      wide: true,
    },
    whenLoaded(list, () =>
      items.length
        ? h(
            "div",
            {
              ref: cards,
              class: "stack",
              onKeyDown: (/** @type {KeyboardEvent} */ event) => moveFocus(event, ".review"),
            },
            items.map((review, index) =>
              h(ReviewCard, {
                key: review.id,
                account,
                review,
                onFocus: () => (focusedAt.current = index),
              }),
            ),
          )
        : empty("Inbox", t("none"), t("advice")),
    ),
    moreButton(list),
  );
}

function shortcuts() {
  const keys = { "↑↓": t("move"), A: t("approve"), E: t("edit"), B: t("both"), R: t("reject") };
  return h(
    "p",
    { class: "shortcuts hint wide-only" },
    Object.entries(keys).map(([key, meaning]) => h("span", null, h("kbd", null, key), meaning)),
  );
}
