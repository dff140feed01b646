import { useAction } from "../core/actions.js";
import { api, body, collect } from "../core/http.js";
import { label } from "../core/labels.js";
import { usePages } from "../core/loading.js";
import { href } from "../core/route.js";
import { words } from "../core/words.js";
import { button } from "../ui/button.js";
import { ask } from "../ui/dialog.js";
import { Form, TextField, select, selectField } from "../ui/fields.js";
import { badge, row, rows, view } from "../ui/layout.js";
import { errorNotice, moreButton, notice, whenLoaded } from "../ui/states.js";
import { toast } from "../ui/toasts.js";
import { h, useState } from "../vendor/preact.js";
import { findUser } from "./users.js";

export const roleLabel = words({
  viewer: ["Viewer", "查看者"],
  editor: ["Editor", "编辑者"],
  admin: ["Admin", "管理员"],
});

const t = words({
  title: ["Members of {scope}", "“{scope}”的成员"],
  about: [
    "Viewers read, editors write, and admins also manage members and what lies beneath. An organization's admins are admins of all its projects.",
    "查看者只能读，编辑者可以改，管理员还能管理成员和下级。组织的管理员也是它所有项目的管理员。",
  ],
  userName: ["User name", "用户名"],
  role: ["Role", "角色"],
  roleOf: ["Role of {name}", "{name} 的角色"],
  add: ["Add member", "添加成员"],
  set: ["{name} is now: {role}", "{name} 现在是{role}"],
  outranked: [
    "{name} was given the role {role} here, but stays {effective} through the organization.",
    "已把 {name} 在这里设为{role}，但通过组织，{name} 仍是{effective}。",
  ],
  viaOrganization: ["{role} through the organization", "通过组织成为{role}"],
  viaProject: ["{role} through a project", "因为是项目成员而成为{role}"],
  noRole: ["No role here", "这里没有角色"],
  demote: ["Lower {name} from {old} to {role}?", "把 {name} 从{old}降为{role}？"],
  demoteText: ["{name} is a member here already.", "{name} 已经是这里的成员。"],
  demoteMe: [
    "You may not be able to take the role back yourself.",
    "降级之后，你可能无法自己改回来。",
  ],
  lower: ["Lower the role", "降级"],
  projectsApart: [
    "Viewers and editors of an organization get only its own memory. Each project needs its own membership.",
    "组织的查看者和编辑者只能用“组织记忆”。要进项目，还得在每个项目里单独添加。",
  ],
  you: ["You", "你"],
  remove: ["Remove", "移除"],
  leave: ["Leave", "退出"],
  removeThem: ["Remove {name} from {scope}?", "把 {name} 移出“{scope}”？"],
  removeText: [
    "It also ends their roles beneath it. What they wrote stays.",
    "在它下级里的角色也会一并结束，写过的记忆会保留。",
  ],
});

const ROLES = /** @type {const} */ (["viewer", "editor", "admin"]);

/** @param {{account: Account, scope: Scope}} props */
export function Members({ account, scope }) {
  const scope_id = scope.id;
  /** @param {string} [cursor] */
  const pages = (cursor) =>
    body(
      api.GET("/v1/scopes/{scope_id}/members", {
        params: { path: { scope_id }, query: { cursor, inherited: true } },
      }),
    );
  const list = usePages(pages, [scope_id]);
  const [name, setName] = useState("");
  const [role, setNewRole] = useState(/** @type {Api<"Role">} */ ("editor"));
  const { run, busy, error } = useAction({ inline: true });
  const manages = scope.role === "admin" && !account.me.read_only;
  /** @type {[Api<"Role">, string][]} */
  const roles = ROLES.map((each) => [each, roleLabel(each)]);

  /** @param {string} user_id @param {Api<"Role">} role */
  async function setRole(user_id, role) {
    const params = { path: { scope_id, user_id } };
    const member = await body(
      api.PUT("/v1/scopes/{scope_id}/members/{user_id}", { params, body: { role } }),
    );
    const effective = member.effective_role ?? role;
    const values = { name: member.name, role: roleLabel(role), effective: roleLabel(effective) };
    toast(t(effective === role ? "set" : "outranked", values));
  }

  /** Asks before it takes something away. @param {Api<"Member">} member @param {Api<"Role">} to */
  async function changeRole({ user_id, name, role, direct }, to) {
    if (!direct || ROLES.indexOf(to) >= ROLES.indexOf(role)) return setRole(user_id, to);
    ask({
      title: t("demote", { name, old: roleLabel(role), role: roleLabel(to) }),
      text: user_id === account.me.id ? t("demoteMe") : t("demoteText", { name }),
      confirm: t("lower"),
      danger: true,
      action: () => setRole(user_id, to),
    });
  }

  async function add() {
    const user = await findUser(name);
    const member = (await collect(pages)).items.find(({ user_id }) => user_id === user.id);
    await (member ? changeRole(member, role) : setRole(user.id, role));
    setName("");
  }

  /** @param {Api<"Member">} member */
  function memberRow(member) {
    const { user_id, name, role, direct, via, effective_role } = member;
    const isMe = user_id === account.me.id;
    const verb = t(isMe ? "leave" : "remove");
    const remove = () =>
      ask({
        title: t("removeThem", { name, scope: scope.name }),
        text: t("removeText"),
        confirm: verb,
        danger: true,
        action: () =>
          api.DELETE("/v1/scopes/{scope_id}/members/{user_id}", {
            params: { path: { scope_id, user_id } },
          }),
      });
    const inherited =
      via !== "own" &&
      t(via === "organization" ? "viaOrganization" : "viaProject", {
        role: roleLabel(effective_role ?? role),
      });
    /** @type {[Api<"Role"> | "", string][]} */
    const choices = direct ? roles : [["", t("noRole")], ...roles];
    return row(
      { key: user_id, title: [name, " ", isMe && badge(t("you"))], about: inherited },
      manages
        ? select(
            t("roleOf", { name }),
            direct ? role : "",
            choices,
            (to) => to && run(() => changeRole(member, to)),
          )
        : badge(roleLabel(effective_role ?? role)),
      direct && (manages || isMe) && button(verb, { look: "quiet danger", onClick: remove }),
    );
  }

  return view(
    {
      title: t("title", { scope: account.pathOf(scope_id) }),
      about: t("about"),
      above: button(label("back"), {
        icon: "ArrowLeft",
        look: "quiet",
        href: href("settings/scopes"),
      }),
    },
    manages &&
      h(
        Form,
        { class: "inline-form", onSubmit: () => run(add) },
        h(TextField, { label: t("userName"), value: name, onInput: setName, required: true }),
        selectField(t("role"), role, roles, setNewRole),
        button(t("add"), { submit: true, look: "primary", busy }),
      ),
    errorNotice(error),
    manages && scope.kind === "organization" && notice("plain", t("projectsApart")),
    whenLoaded(list, ({ items }) => items.length > 0 && rows(items.map(memberRow))),
    moreButton(list),
  );
}
