import { useAction } from "../core/actions.js";
import { formatTime } from "../core/format.js";
import { api, body } from "../core/http.js";
import { label } from "../core/labels.js";
import { usePages } from "../core/loading.js";
import { href } from "../core/route.js";
import { words } from "../core/words.js";
import { button } from "../ui/button.js";
import { copyButton } from "../ui/copy.js";
import { ask } from "../ui/dialog.js";
import { Form, TextField, checkboxField, selectField } from "../ui/fields.js";
import { badge, meta, row, rows, view } from "../ui/layout.js";
import { errorNotice, moreButton, notice, whenLoaded } from "../ui/states.js";
import { h, useState } from "../vendor/preact.js";

const t = words({
  own: ["Tokens", "令牌"],
  theirs: ["Tokens of {name}", "{name} 的令牌"],
  about: [
    "A token signs in this page, the command line or an agent.",
    "令牌用来登录这个页面、命令行或 agent。",
  ],
  expiry: ["Expires", "有效期"],
  never: ["Never", "永久"],
  days: ["In {n} days", "{n} 天"],
  create: ["Create token", "创建令牌"],
  once: ["Copy it now: it is shown only this once.", "请现在复制，它只显示这一次。"],
  capped: [
    "A token that you make here ends by {time}, as your own does. For a longer one, sign in with a token that lasts longer.",
    "在这里创建的令牌最晚在 {time} 过期，和你登录用的令牌一样。需要更久的话，请换用有效期更长的令牌登录。",
  ],
  asLongAsMine: ["With my own token", "和我的令牌同时"],
  copy: ["Copy the token", "复制令牌"],
  created: ["Created {time}", "创建于 {time}"],
  expires: ["Expires {time}", "{time} 过期"],
  service: ["Service", "服务"],
  inUse: ["This page", "当前页面"],
  cli: ["Command line", "命令行"],
  stopsCli: [
    "“banz serve” gave this one to the command line, so the CLI and agents' hooks on the server's computer stop working. Make another token first, and use it with “banz login”.",
    "这是“banz serve”交给命令行的令牌：吊销后，服务器那台电脑上的命令行和 agent 钩子都会失效。请先创建另一个令牌，并用它运行“banz login”。",
  ],
  signsOut: [
    "This page uses it, so you will be signed out.",
    "当前页面正在使用它，你会被退出登录。",
  ],
  revoke: ["Revoke", "吊销"],
  revokeIt: ["Revoke “{name}”?", "吊销“{name}”？"],
  revokeText: ["Whatever uses it is signed out at once.", "正在使用它的地方会立刻失去访问权限。"],
});

const LIVES_IN_DAYS = [30, 90, 365];
const DAY_MS = 86_400_000;

/** @param {{me: Api<"Me">, user: Api<"User">, own: boolean}} props */
export function Tokens({ me, user, own }) {
  const path = { user_id: user.id };
  const list = usePages(
    (cursor) =>
      body(api.GET("/v1/users/{user_id}/tokens", { params: { path, query: { cursor } } })),
    [user.id],
  );
  const [name, setName] = useState("");
  const [days, setDays] = useState("");
  const [read_only, setReadOnly] = useState(false);
  const [issued, setIssued] = useState(/** @type {Children} */ (null));
  const { run, busy, error } = useAction({ inline: true });

  async function create() {
    const expires_at = days ? new Date(Date.now() + Number(days) * DAY_MS).toISOString() : null;
    const token = await body(
      api.POST("/v1/users/{user_id}/tokens", {
        params: { path },
        body: { name, read_only, expires_at },
      }),
    );
    setIssued(secretOf(token));
    setName("");
  }

  const cap = me.new_tokens_expire_by;
  const fits = (/** @type {number} */ n) => !cap || Date.now() + n * DAY_MS < Date.parse(cap);
  /** @type {[string, string][]} */
  const lives = LIVES_IN_DAYS.filter(fits).map((n) => [String(n), t("days", { n })]);
  return view(
    {
      title: own ? t("own") : t("theirs", { name: user.name }),
      about: t("about"),
      above:
        !own &&
        button(label("back"), { icon: "ArrowLeft", look: "quiet", href: href("settings/users") }),
    },
    h(
      Form,
      { class: "inline-form", onSubmit: () => run(create) },
      h(TextField, { label: label("name"), value: name, onInput: setName, required: true }),
      selectField(t("expiry"), days, [["", t(cap ? "asLongAsMine" : "never")], ...lives], setDays),
      checkboxField(label("readOnly"), read_only, setReadOnly),
      button(t("create"), { submit: true, look: "primary", busy }),
    ),
    cap && notice("plain", t("capped", { time: formatTime(cap) })),
    errorNotice(error),
    issued,
    whenLoaded(
      list,
      ({ items }) => items.length > 0 && rows(items.map((token) => tokenRow(token, me))),
    ),
    moreButton(list),
  );
}

/** @param {Api<"IssuedToken">} issued */
function secretOf({ token }) {
  return notice(
    "good",
    h("p", null, t("once")),
    h("p", { class: "secret" }, h("code", null, token), copyButton(t("copy"), token)),
  );
}

/** @param {Api<"Token">} token @param {Api<"Me">} me */
function tokenRow(token, me) {
  const { id: token_id, user_id, name, read_only, service, created_at, expires_at } = token;
  const mine = token_id === me.token_id;
  const warnings = [t("revokeText"), token.used_by_server && t("stopsCli"), mine && t("signsOut")];
  const revoke = () =>
    ask({
      title: t("revokeIt", { name }),
      text: warnings.filter(Boolean).join(" "),
      confirm: t("revoke"),
      danger: true,
      action: () =>
        api.DELETE("/v1/users/{user_id}/tokens/{token_id}", {
          params: { path: { user_id, token_id } },
        }),
    });
  const about = meta(
    t("created", { time: formatTime(created_at) }),
    expires_at && t("expires", { time: formatTime(expires_at) }),
  );
  return row(
    { key: token_id, title: name, about },
    mine && badge(t("inUse"), "accent"),
    token.used_by_server && badge(t("cli"), "warn"),
    service && badge(t("service")),
    read_only && badge(label("readOnly")),
    button(t("revoke"), { look: "quiet danger", onClick: revoke }),
  );
}
