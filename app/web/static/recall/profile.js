import { useAction } from "../core/actions.js";
import { api, body } from "../core/http.js";
import { label, noteLabel } from "../core/labels.js";
import { useLoad } from "../core/loading.js";
import { href, setOptions } from "../core/route.js";
import { words } from "../core/words.js";
import { setPinned } from "../memories/actions.js";
import { getMemory } from "../memories/requests.js";
import { button } from "../ui/button.js";
import { selectField } from "../ui/fields.js";
import { rows, section, view } from "../ui/layout.js";
import { empty, notice, whenLoaded } from "../ui/states.js";
import { h } from "../vendor/preact.js";
import { blockText, budgetBar, recalledRow } from "./block.js";

const t = words({
  about: [
    "What your agents are told about you, whatever the task.",
    "不管什么任务，agent 都会得知的关于你的内容。",
  ],
  where: ["For a task in", "任务所在的层级"],
  pinnedAbout: [
    "Attached to every task, in at most 40% of the budget.",
    "每个任务都会带上，最多占预算的 40%。",
  ],
  noPins: [
    "Nothing is pinned. Pin a rule or a core fact, and every task gets it.",
    "还没有置顶的记忆。把一条规则或关键事实置顶，每个任务都会带上它。",
  ],
  crowded: [
    "{n} pinned {memory|memories} did not fit. Unpin or shorten some, or raise the budget.",
    "有 {n} 条置顶记忆放不下。请取消或缩短一些，或者调高预算。",
  ],
  seePinned: ["See all that are pinned", "查看全部置顶记忆"],
  whole: ["The whole profile", "完整画像"],
  wholeAbout: [
    "The pins, then these. An agent gets it when it asks for your profile, or when you ask what it knows about you.",
    "置顶记忆加上下面这些。agent 读取画像，或者你问它“你了解我什么”时会得到。",
  ],
  none: ["Nothing is known about you yet", "还不了解你"],
  advice: [
    "Your personal memories, and whatever you pin, will show here.",
    "你的个人记忆和置顶的记忆会出现在这里。",
  ],
  pin: ["Pin", "置顶"],
  unpin: ["Unpin", "取消置顶"],
});

/** @param {{account: Account, place: Route}} props */
export function Profile({ account, place }) {
  const scope_id = account.scope(place.options.in)?.id ?? account.personal?.id;
  /** @param {boolean} pinned_only */
  const read = (pinned_only) =>
    body(api.GET("/v1/profile", { params: { query: { scope_id, pinned_only } } }));
  const loaded = useLoad(() => Promise.all([read(true), read(false)]), [scope_id]);
  const { run, busy } = useAction();

  /** @param {Api<"RecalledMemory">[]} memories @param {number} budget */
  const listed = (memories, budget) =>
    memories.length > 0 &&
    rows(
      memories.map((memory) =>
        recalledRow(
          memory,
          budget,
          [account.pathOf(memory.scope_id)],
          account.mayChange(account.scope(memory.scope_id)) &&
            button(t(memory.pinned ? "unpin" : "pin"), {
              icon: memory.pinned ? "PinOff" : "Pin",
              iconOnly: true,
              busy,
              onClick: () => run(async () => setPinned(await getMemory(memory.id), !memory.pinned)),
            }),
        ),
      ),
    );

  /** @param {Api<"Profile">[]} profiles */
  function content([pins, whole]) {
    const notes = whole.notes.map((note) => notice("plain", noteLabel(note)));
    if (!whole.prompt && !pins.skipped.length)
      return [notes, empty("BookUser", t("none"), t("advice"))];
    const allPinned = href("manage", {
      scope: undefined,
      status: "active",
      options: { only: "pinned" },
    });
    return [
      notes,
      section(
        label("pinned"),
        h("p", { class: "muted" }, t(pins.prompt ? "pinnedAbout" : "noPins")),
        budgetBar(pins),
        pins.skipped.length > 0 &&
          notice(
            "warn",
            t("crowded", { n: pins.skipped.length }),
            h("a", { href: allPinned }, t("seePinned")),
          ),
        listed(pins.items, pins.max_chars),
      ),
      section(
        t("whole"),
        h("p", { class: "muted" }, t("wholeAbout")),
        budgetBar(whole),
        listed(
          whole.items.filter(({ standing }) => !standing),
          whole.max_chars,
        ),
        blockText(whole),
      ),
    ];
  }

  return view(
    {
      title: label("profile"),
      about: t("about"),
      tools: selectField(
        t("where"),
        scope_id ?? "",
        account.inTreeOrder.map(({ id }) => [id, account.pathOf(id)]),
        (id) => setOptions({ in: id }),
      ),
    },
    whenLoaded(loaded, content),
  );
}
