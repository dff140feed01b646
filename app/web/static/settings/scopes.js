import { Account, SCOPE_ICONS } from "../core/account.js";
import { attempt } from "../core/actions.js";
import { problemOf } from "../core/errors.js";
import { api } from "../core/http.js";
import { label } from "../core/labels.js";
import { href } from "../core/route.js";
import { words } from "../core/words.js";
import { button } from "../ui/button.js";
import { ask } from "../ui/dialog.js";
import { icon } from "../ui/icon.js";
import { meta, row, rows, view } from "../ui/layout.js";
import { h } from "../vendor/preact.js";
import { roleLabel } from "./members.js";

const t = words({
  title: ["Organizations and projects", "组织和项目"],
  about: [
    "An organization holds projects, and a project holds topics. Each has its own memory.",
    "组织下面是项目，项目下面是主题，每一层都有自己的记忆。",
  ],
  organization: ["New organization", "新建组织"],
  project: ["New project", "新建项目"],
  topic: ["New topic", "新建主题"],
  inside: ["In {scope}", "建在“{scope}”下"],
  create: ["Create", "创建"],
  members: ["Members", "成员"],
  rename: ["Rename", "重命名"],
  deleteIt: ["Delete {scope}?", "删除“{scope}”？"],
  holds: [
    "It and the scopes beneath it hold {n} {memory|memories}, which will be erased for good.",
    "它和它下面的层级里共有 {n} 条记忆，会一起被彻底删除，无法恢复。",
  ],
  recounted: ["It changed just now, so nothing was deleted. ", "那里刚有变化，所以没有删除。"],
  holdsNone: ["It and the scopes beneath it hold no memories.", "它和它下面的层级里没有记忆。"],
});

/** @param {Account} account */
export function scopeSettings(account) {
  /** @param {Scope} scope @param {boolean} shared @returns {Children[]} */
  const subtree = (scope, shared) => [
    scopeRow(account, scope, shared),
    ...account.children(scope).flatMap((child) => subtree(child, shared)),
  ];
  const newOrganization = button(t("organization"), {
    icon: "Plus",
    look: "primary",
    disabled: account.me.read_only || !account.me.may_create_organizations,
    onClick: () => create(account, "organization"),
  });
  return view(
    { title: t("title"), about: t("about"), tools: newOrganization },
    account.personal && rows(subtree(account.personal, false)),
    account.organizations.map((organization) => rows(subtree(organization, true))),
  );
}

/** @param {Account} account @param {Scope} scope @param {boolean} shared */
function scopeRow(account, scope, shared) {
  const { id, kind } = scope;
  const manages = scope.role === "admin" && !account.me.read_only;
  const child = kind === "project" ? "topic" : "project";
  const title = h(
    "span",
    { class: `scope-name ${kind}` },
    icon(SCOPE_ICONS[kind]),
    h("span", null, account.nameOf(id)),
    meta(label("count", { n: scope.active_count }), shared && roleLabel(scope.role)),
  );
  return row(
    { key: id, title },
    manages &&
      kind !== "topic" &&
      button(t(child), {
        icon: "Plus",
        look: "quiet",
        onClick: () => create(account, child, scope),
      }),
    shared &&
      kind !== "topic" &&
      button(t("members"), { icon: "User", look: "quiet", href: href(`settings/scopes/${id}`) }),
    manages &&
      kind !== "personal" && [
        button(t("rename"), { icon: "Pencil", iconOnly: true, onClick: () => rename(scope) }),
        button(label("delete"), {
          icon: "Trash2",
          iconOnly: true,
          onClick: () => attempt(() => remove(scope)),
        }),
      ],
  );
}

/** @param {Account} account @param {Exclude<Scope["kind"], "personal">} kind @param {Scope} [parent] */
function create(account, kind, parent) {
  ask({
    title: t(kind),
    text: parent && t("inside", { scope: account.pathOf(parent.id) }),
    input: { label: label("name") },
    confirm: t("create"),
    action: (name) => api.POST("/v1/scopes", { body: { kind, name, parent_id: parent?.id } }),
  });
}

/** @param {Scope} scope */
function rename({ id: scope_id, name: value }) {
  ask({
    title: t("rename"),
    input: { label: label("name"), value },
    confirm: label("save"),
    action: (name) =>
      api.PATCH("/v1/scopes/{scope_id}", { params: { path: { scope_id } }, body: { name } }),
  });
}

/** @param {Scope} scope */
async function remove(scope) {
  // The page's own counts may be old.
  const account = await Account.load();
  /** @type {(scope: Scope) => number} */
  const held = (scope) =>
    account
      .children(scope)
      .reduce((sum, child) => sum + held(child), scope.active_count + scope.forgotten_count);
  askToDelete(scope.id, account.pathOf(scope.id), held(account.scope(scope.id) ?? scope));
}

/** @param {string} scope_id @param {string} name @param {number} n @param {boolean} recounted */
function askToDelete(scope_id, name, n, recounted = false) {
  ask({
    title: t("deleteIt", { scope: name }),
    text: (recounted ? t("recounted") : "") + t(n ? "holds" : "holdsNone", { n }),
    confirm: label("delete"),
    danger: true,
    async action() {
      const params = { path: { scope_id }, query: { confirm: true, expected_memories: n } };
      try {
        await api.DELETE("/v1/scopes/{scope_id}", { params });
      } catch (error) {
        const problem = problemOf(error);
        if (problem?.code !== "scope_changed") throw error;
        askToDelete(scope_id, name, Number(problem.params?.memories), true);
      }
    },
  });
}
