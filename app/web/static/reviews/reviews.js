import { hasDraft } from "../core/drafts.js";
import { moveFocus } from "../core/keyboard.js";
import { label } from "../core/labels.js";
import { usePages } from "../core/loading.js";
import { words } from "../core/words.js";
import { shortcuts, view } from "../ui/layout.js";
import { empty, moreButton, whenLoaded } from "../ui/states.js";
import { h, useLayoutEffect, useRef } from "../vendor/preact.js";
import { ReviewCard } from "./card.js";
import { listReviews } from "./requests.js";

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

const EVERY_SECONDS = 5;

/**
 * Cards keep their order, and new ones join at the end, so that none moves under the pointer. One
 * that is being edited stays, with its text, though someone else has settled it.
 * @param {Review[]} listed
 */
function useSteady(listed) {
  const shown = useRef(/** @type {Review[]} */ ([]));
  const fresh = new Map(listed.map((review) => [review.id, review]));
  const staying = shown.current.filter(({ id }) => fresh.has(id) || hasDraft(id));
  const merged = new Map([...staying, ...listed].map((review) => [review.id, review]));
  return (shown.current = [...merged.values()]);
}

/** @param {{account: Account}} props */
export function Reviews({ account }) {
  const list = usePages((cursor) => listReviews("pending", { cursor }), [], EVERY_SECONDS);
  const items = useSteady(list.data?.items ?? []);
  const cards = useRef(/** @type {HTMLDivElement | null} */ (null));

  // The first card takes the focus, and one that I settle hands it to the card that takes its
  // place. One that a colleague settles does not, or my next key would act on a card I have not read.
  const heir = useRef(/** @type {number | null} */ (0));
  useLayoutEffect(() => {
    if (heir.current === null || !list.data) return;
    const card = cards.current?.children[Math.min(heir.current, items.length - 1)];
    const isBusy = document.activeElement?.matches("input, textarea, .review, .review *");
    if (card instanceof HTMLElement && !isBusy) card.focus({ preventScroll: heir.current === 0 });
    heir.current = null;
  }, [Boolean(list.data), items.map(({ id }) => id).join()]);

  return view(
    {
      title: label("reviews"),
      about: t("about"),
      tools:
        items.length > 0 &&
        shortcuts({ "↑↓": t("move"), A: t("approve"), E: t("edit"), B: t("both"), R: t("reject") }),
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
                onSettled: () => (heir.current = index),
              }),
            ),
          )
        : empty("Inbox", t("none"), t("advice")),
    ),
    moreButton(list),
  );
}
