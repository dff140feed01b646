import { useAction } from "../core/actions.js";
import { ApiError, problemOf } from "../core/errors.js";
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
    "Their personal memories, turns and tokens are erased for good. What they wrote for a team that has other members stays.",
    "该用户的个人记忆、对话和令牌会被彻底删除，无法恢复。为仍有其他成员的团队写的记忆会保留。",
  ],
  needsSuccessor: [
    "{name} is the only admin of {organizations}, which others belong to. Who takes it over?",
    "{name} 是“{organizations}”唯一的管理员，那里还有其他成员。由谁来接任？",
  ],
  successor: ["The next admin's user name", "接任者的用户名"],
  erasesOthers: [
    "{name} is the last member of {organizations}. It will be erased too, with {n} {memory|memories} that others wrote.",
    "{name} 是“{organizations}”最后一位成员。它会被一起彻底删除，其中有别人写的 {n} 条记忆。",
  ],
  eraseAll: ["Delete it all", "全部删除"],
});

/** @param {string} name */
export async function findUser(name) {
  const [user] = (await body(api.GET("/v1/users", { params: { query: { name } } }))).items;
  if (!user) throw new ApiError({ code: "no_such_user" });
  return user;
}

/** Where more is at stake than the user's own, the server refuses, and that is asked next. @param {Api<"User">} user */
function remove({ id: user_id, name }) {
  const question = { title: t("deleteThem", { name }), confirm: label("delete"), danger: true };

  /** @param {{confirm?: boolean, successor_id?: string}} query */
  async function send(query) {
    try {
      await api.DELETE("/v1/users/{user_id}", { params: { path: { user_id }, query } });
    } catch (error) {
      const { reason, params } = problemOf(error) ?? {};
      const values = {
        name,
        organizations: String(params?.organizations),
        n: Number(params?.memories),
      };
      if (reason === "needs_successor") {
        ask({
          ...question,
          text: t("needsSuccessor", values),
          input: { label: t("successor") },
          action: async (typed) => send({ successor_id: (await findUser(typed)).id }),
        });
      } else if (reason === "erases_others_writing") {
        const text = t("erasesOthers", values);
        ask({ ...question, text, confirm: t("eraseAll"), action: () => send({ confirm: true }) });
      } else throw error;
    }
  }

  ask({ ...question, text: t("deleteText"), action: () => send({}) });
}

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
  function userRow(user) {
    const { id: user_id, name, is_admin } = user;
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
        onClick: () => remove(user),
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

/** @param {{account: Account, id: string}} props */
export function UserTokens({ account, id }) {
  async function find() {
    const user = (await collect(userPage)).items.find((user) => user.id === id);
    if (!user) throw new ApiError({ code: "not_found" });
    return user;
  }
  return whenLoaded(useLoad(find, [id]), (user) => h(Tokens, { me: account.me, user, own: false }));
}
