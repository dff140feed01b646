import { useAction } from "../core/actions.js";
import { hasDraft } from "../core/drafts.js";
import { moveFocus } from "../core/keyboard.js";
import { label } from "../core/labels.js";
import { BATCH_REVIEWS } from "../core/limits.js";
import { usePages } from "../core/loading.js";
import { setOptions } from "../core/route.js";
import { words } from "../core/words.js";
import { actions, button, segments } from "../ui/button.js";
import { checkboxField } from "../ui/fields.js";
import { shortcuts, view } from "../ui/layout.js";
import { useSelection } from "../ui/selection.js";
import { empty, moreButton, whenLoaded } from "../ui/states.js";
import { h, useLayoutEffect, useRef } from "../vendor/preact.js";
import { ReviewCard } from "./card.js";
import { listReviews, settle } from "./requests.js";

const t = words({
  about: [
    "Learned facts and corrections that need your decision.",
    "等你确认的学习结果和修正建议。",
  ],
  pending: ["Waiting", "待审"],
  approved: ["Approved", "已批准"],
  rejected: ["Rejected", "已拒绝"],
  none: ["Nothing to review", "没有待审的内容"],
  advice: [
    "Conflicts and your agent's corrections wait here. Nothing changes until you decide.",
    "学到的内容和已有记忆冲突，或者 agent 提出修正时，会在这里等你确认。",
  ],
  noneSettled: ["Nothing here yet", "这里还没有内容"],
  settledAdvice: [
    "What has been settled is listed here, where it can be undone.",
    "处理过的审核会列在这里，可以撤销。",
  ],
  all: ["Select all that are listed", "全选已列出的"],
  move: ["move", "选择"],
  approve: ["approve", "批准"],
  edit: ["edit", "编辑"],
  both: ["keep both", "都保留"],
  reject: ["reject", "拒绝"],
  tick: ["tick", "勾选"],
});

const STATUSES = /** @type {const} */ (["pending", "approved", "rejected"]);
const EVERY_SECONDS = 5;

/** @param {Account} account @param {Route} place */
export function reviewsView(account, { options }) {
  const status = STATUSES.find((each) => each === options.show) ?? "pending";
  const keys = {
    "↑↓": t("move"),
    A: t("approve"),
    E: t("edit"),
    B: t("both"),
    R: t("reject"),
    X: t("tick"),
  };
  return view(
    {
      title: label("reviews"),
      about: t("about"),
      tools: status === "pending" && shortcuts(keys),
      wide: true,
    },
    actions(
      segments(
        label("status"),
        status,
        STATUSES.map((each) => [each, t(each)]),
        (show) => setOptions({ show }),
      ),
    ),
    h(Cards, { key: status, account, status }),
  );
}

/**
 * Cards keep their order, and new ones join at the end, so that none moves under the pointer. One
 * that is being edited stays, with its text, though someone else has settled it.
 * @param {Review[]} listed
 */
function useSteady(listed) {
  const shown = useRef(/** @type {Review[]} */ ([]));
  const fresh = new Set(listed.map(({ id }) => id));
  const staying = shown.current.filter(({ id }) => fresh.has(id) || hasDraft(id));
  const merged = new Map([...staying, ...listed].map((review) => [review.id, review]));
  return (shown.current = [...merged.values()]);
}

/** @param {{account: Account, status: Api<"ReviewStatus">}} props */
function Cards({ account, status }) {
  const list = usePages((cursor) => listReviews(status, { cursor }), [], EVERY_SECONDS);
  const items = useSteady(list.data?.items ?? []);
  // A tick is for the texts as they were read.
  const selection = useSelection(status, list.data?.items, (review) =>
    [review.id, review.version, review.current_version].join(),
  );
  const { run, busy } = useAction();
  const cards = useRef(/** @type {HTMLDivElement | null} */ (null));

  // The first card takes the focus, and one that I settle hands it to the card that takes its
  // place. One that a colleague settles does not, or my next key would act on a card I have not read.
  const heir = useRef(/** @type {number | null} */ (0));
  useLayoutEffect(() => {
    if (heir.current === null || !list.data) return;
    const card = cards.current?.children[Math.min(heir.current, items.length - 1)];
    const isBusy = document.activeElement?.matches("input, textarea, main button, .review");
    if (card instanceof HTMLElement && !isBusy) card.focus({ preventScroll: heir.current === 0 });
    heir.current = null;
  }, [Boolean(list.data), items.map(({ id }) => id).join()]);

  const { chosen } = selection;
  const mine = status === "pending" ? items.filter((review) => account.mayChange(review)) : [];
  const selectAll = () =>
    selection.replace(
      chosen.length ? [] : mine.filter(({ id }) => !hasDraft(id)).slice(0, BATCH_REVIEWS),
    );

  /** @param {"approve" | "reject"} action */
  const settleChosen = (action) => () =>
    run(() => settle(action, chosen).then(() => selection.replace([])));

  return [
    mine.length > 1 &&
      checkboxField(t("all"), chosen.length === mine.length, selectAll, {
        indeterminate: chosen.length > 0 && chosen.length < mine.length,
      }),
    whenLoaded(list, () => {
      if (items.length === 0) {
        return status === "pending"
          ? empty("Inbox", t("none"), t("advice"))
          : empty("Inbox", t("noneSettled"), t("settledAdvice"));
      }
      return h(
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
            ticked: selection.has(review),
            onTick: () => selection.toggle(review),
            onSettled: () => (heir.current = index),
          }),
        ),
      );
    }),
    moreButton(list),
    chosen.length > 0 &&
      h(
        "section",
        { class: "batch-bar card", "aria-label": label("batch") },
        actions(
          h("strong", null, label("selected", { n: chosen.length })),
          button(label("approve"), {
            icon: "Check",
            look: "primary",
            busy,
            onClick: settleChosen("approve"),
          }),
          button(label("reject"), { icon: "X", busy, onClick: settleChosen("reject") }),
          button(label("deselect"), { icon: "X", iconOnly: true, onClick: selectAll }),
        ),
      ),
  ];
}
