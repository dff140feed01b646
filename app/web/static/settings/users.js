import { useAction } from "../core/actions.js";
import { ApiError } from "../core/errors.js";
import { PAGE_SIZE, api, body, collect } from "../core/http.js";
import { label } from "../core/labels.js";
import { useLoad, usePages } from "../core/loading.js";
import { go, href } from "../core/route.js";
import { words } from "../core/words.js";
import { button } from "../ui/button.js";
import { ask } from "../ui/dialog.js";
import { Form, TextField, checkboxField } from "../ui/fields.js";
import { badge, row, rows, view } from "../ui/layout.js";
import { errorNotice, moreButton, whenLoaded } from "../ui/states.js";
import { h, useState } from "../vendor/preact.js";
import { Tokens } from "./tokens.js";

const t = words({
  title: ["Users", "用户"],
  about: [
    "Add a person, give them a token, then make them a member of an organization or a project.",
    "先添加用户、发放令牌，再把用户加入组织或项目。",
  ],
  userName: ["User name", "用户名"],
  admin: ["Server admin", "服务器管理员"],
  add: ["Add user", "添加用户"],
  tokens: ["Tokens", "令牌"],
  deleteThem: ["Delete {name}?", "删除用户 {name}？"],
  deleteText: [
    "Their personal memories, turns and tokens are erased for good. What they wrote for a team stays.",
    "该用户的个人记忆、对话和令牌会被彻底删除，无法恢复。为团队写的记忆会保留。",
  ],
});

/** @param {string} [cursor] */
const userPage = (cursor) =>
  body(api.GET("/v1/users", { params: { query: { cursor, limit: PAGE_SIZE } } }));

/** @param {{account: Account}} props */
export function Users({ account }) {
  const list = usePages(userPage, []);
  const [name, setName] = useState("");
  const [is_admin, setAdmin] = useState(false);
  const { run, busy, error } = useAction({ inline: true });

  async function add() {
    const user = await body(api.POST("/v1/users", { body: { name, is_admin } }));
    go(`settings/users/${user.id}`);
  }

  /** @param {Api<"User">} user */
  function userRow({ id: user_id, name, is_admin }) {
    const remove = () =>
      ask({
        title: t("deleteThem", { name }),
        text: t("deleteText"),
        confirm: label("delete"),
        danger: true,
        action: () => api.DELETE("/v1/users/{user_id}", { params: { path: { user_id } } }),
      });
    return row(
      { key: user_id, title: [name, " ", is_admin && badge(t("admin"), "accent")] },
      button(t("tokens"), {
        icon: "KeyRound",
        look: "quiet",
        href: href(`settings/users/${user_id}`),
      }),
      button(label("delete"), {
        icon: "Trash2",
        iconOnly: true,
        disabled: user_id === account.me.id,
        onClick: remove,
      }),
    );
  }

  return view(
    { title: t("title"), about: t("about") },
    h(
      Form,
      { class: "inline-form", onSubmit: () => run(add) },
      h(TextField, { label: t("userName"), value: name, onInput: setName, required: true }),
      checkboxField(t("admin"), is_admin, setAdmin),
      button(t("add"), { submit: true, look: "primary", busy }),
    ),
    errorNotice(error),
    whenLoaded(list, ({ items }) => rows(items.map(userRow))),
    moreButton(list),
  );
}

/** @param {{id: string}} props */
export function UserTokens({ id }) {
  async function find() {
    const user = (await collect(userPage)).items.find((user) => user.id === id);
    if (!user) throw new ApiError({ code: "not_found" });
    return user;
  }
  return whenLoaded(useLoad(find, [id]), (user) => h(Tokens, { user, own: false }));
}
