import { attempt, useAction } from "../core/actions.js";
import { api } from "../core/http.js";
import { label } from "../core/labels.js";
import { go, replace } from "../core/route.js";
import { words } from "../core/words.js";
import { actions, button } from "../ui/button.js";
import { copyButton } from "../ui/copy.js";
import { ask } from "../ui/dialog.js";
import { toast } from "../ui/toasts.js";
import { h } from "../vendor/preact.js";
import { asSeen, changed, setStatus, update } from "./requests.js";

const t = words({
  correct: ["Correct", "修正"],
  pin: ["Pin", "置顶"],
  unpin: ["Unpin", "取消置顶"],
  pinned: ["Pinned: it is attached to every task", "已置顶，每个任务都会带上它"],
  unpinned: ["Unpinned", "已取消置顶"],
  copyLink: ["Copy a link to it", "复制链接"],
  forgotten: ["Forgotten", "已遗忘"],
  restored: ["Restored", "已恢复"],
  promoteTo: ["Promote to {scope}?", "提升到“{scope}”？"],
  moves: [
    "It moves there with its history, for everyone who can read that scope. It cannot be moved back down.",
    "它会带着版本历史移到那一层，能看那一层的人都能看到。提升后不能再降回来。",
  ],
  waits: [
    "You cannot write there, so it will wait in that scope's reviews.",
    "你不能修改那一层，所以它会先进入那一层的审核。",
  ],
  promoted: ["Promoted to {scope}", "已提升到“{scope}”"],
  merged: [
    "{scope} had the same text, so the two were merged.",
    "“{scope}”里已有相同的内容，两条已合并。",
  ],
  proposed: ["Sent for review in {scope}", "已提交到“{scope}”审核"],
  eraseIt: ["Erase this memory for good?", "彻底删除这条记忆？"],
  eraseText: [
    "Its text, versions, reviews and source turns are removed, and cannot be restored. To stop recalling it only, forget it instead.",
    "它的内容、版本、审核和来源对话都会被删除，无法恢复。只是不想再召回它的话，请用“遗忘”。",
  ],
  erased: ["Erased", "已彻底删除"],
});

/** @param {{account: Account, memory: Memory}} props */
export function MemoryActions({ account, memory }) {
  const { run, busy } = useAction();
  const parent = account.parentOf(memory.scope_id);
  const active = memory.status === "active";
  const writable = account.mayChange(memory);
  const link = new URL(`#/memories/${memory.id}`, location.href).href;
  return h(
    "div",
    { class: "toolbar" },
    writable &&
      actions(
        active &&
          button(t("correct"), { icon: "Pencil", onClick: () => go(`memories/${memory.id}/edit`) }),
        active &&
          button(t(memory.pinned ? "unpin" : "pin"), {
            icon: memory.pinned ? "PinOff" : "Pin",
            busy,
            onClick: () => run(() => setPinned(memory, !memory.pinned)),
          }),
        active &&
          parent &&
          button(label("promote"), {
            icon: "ArrowUpFromLine",
            onClick: () => promote(account, memory, parent),
          }),
        active
          ? button(label("forget"), {
              icon: "EyeOff",
              busy,
              onClick: () => run(() => forget(memory)),
            })
          : button(label("restore"), {
              icon: "ArchiveRestore",
              look: "primary",
              busy,
              onClick: () => run(() => restore(memory)),
            }),
      ),
    actions(
      copyButton(t("copyLink"), link),
      writable &&
        button(label("erase"), {
          icon: "Trash2",
          look: "quiet danger",
          onClick: () => erase(memory),
        }),
    ),
  );
}

/** @param {Memory} memory @param {boolean} pinned */
export async function setPinned(memory, pinned) {
  const now = await update(memory, { pinned });
  toast(t(pinned ? "pinned" : "unpinned"), { undo: () => attempt(() => setPinned(now, !pinned)) });
}

/** @param {Memory} memory */
async function forget(memory) {
  const forgotten = await setStatus("forget", memory);
  toast(t("forgotten"), { undo: () => attempt(() => restore(forgotten)) });
}

/** @param {Memory} memory */
async function restore(memory) {
  await setStatus("restore", memory);
  toast(t("restored"));
}

/** @param {Account} account @param {Memory} memory @param {Scope} parent */
function promote(account, memory, parent) {
  const scope = account.pathOf(parent.id);
  ask({
    title: t("promoteTo", { scope }),
    text: t(parent.writable ? "moves" : "waits"),
    confirm: label("promote"),
    async action() {
      const moved = await changed(
        api.POST("/v1/memories/{memory_id}/promote", { params: asSeen(memory) }),
      );
      const arrived = moved.id === memory.id ? "promoted" : "merged";
      toast(t(moved.review_id ? "proposed" : arrived, { scope }));
      replace(`memories/${moved.id}`);
    },
  });
}

/** @param {Memory} memory */
function erase(memory) {
  ask({
    title: t("eraseIt"),
    text: t("eraseText"),
    confirm: label("erase"),
    danger: true,
    async action() {
      await api.DELETE("/v1/memories/{memory_id}", { params: asSeen(memory) });
      toast(t("erased"));
      replace("");
    },
  });
}
