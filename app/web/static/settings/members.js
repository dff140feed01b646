import { useAction } from "../core/actions.js";
import { ApiError } from "../core/errors.js";
import { api, body } from "../core/http.js";
import { label } from "../core/labels.js";
import { usePages } from "../core/loading.js";
import { href } from "../core/route.js";
import { words } from "../core/words.js";
import { button } from "../ui/button.js";
import { ask } from "../ui/dialog.js";
import { Form, TextField, select, selectField } from "../ui/fields.js";
import { badge, row, rows, view } from "../ui/layout.js";
import { errorNotice, moreButton, whenLoaded } from "../ui/states.js";
import { toast } from "../ui/toasts.js";
import { h, useState } from "../vendor/preact.js";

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
  const list = usePages(
    (cursor) =>
      body(
        api.GET("/v1/scopes/{scope_id}/members", {
          params: { path: { scope_id }, query: { cursor } },
        }),
      ),
    [scope_id],
  );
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
    toast(t("set", { name: member.name, role: roleLabel(role) }));
  }

  async function add() {
    const [user] = (await body(api.GET("/v1/users", { params: { query: { name } } }))).items;
    if (!user) throw new ApiError({ code: "no_such_user" });
    await setRole(user.id, role);
    setName("");
  }

  /** @param {Api<"Member">} member */
  function memberRow({ user_id, name, role }) {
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
    return row(
      { key: user_id, title: [name, " ", isMe && badge(t("you"))] },
      manages
        ? select(t("roleOf", { name }), role, roles, (to) => run(() => setRole(user_id, to)))
        : badge(roleLabel(role)),
      (manages || isMe) && button(verb, { look: "quiet danger", onClick: remove }),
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
    whenLoaded(list, ({ items }) => items.length > 0 && rows(items.map(memberRow))),
    moreButton(list),
  );
}
