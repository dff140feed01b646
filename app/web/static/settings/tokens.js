import { useAction } from "../core/actions.js";
import { formatTime } from "../core/format.js";
import { api, body, session } from "../core/http.js";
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
  shortened: [
    "It expires on {time}, with your own sign-in. For a longer one, sign in with a token that lasts longer.",
    "它会和你这次登录一起在 {time} 过期。需要更久的话，请换用有效期更长的令牌登录。",
  ],
  copy: ["Copy the token", "复制令牌"],
  created: ["Created {time}", "创建于 {time}"],
  expires: ["Expires {time}", "{time} 过期"],
  service: ["Service", "服务"],
  thisBrowser: ["This browser", "当前浏览器"],
  revoke: ["Revoke", "吊销"],
  revokeIt: ["Revoke “{name}”?", "吊销“{name}”？"],
  revokeText: ["Whatever uses it is signed out at once.", "正在使用它的地方会立刻失去访问权限。"],
});

const LIVES_IN_DAYS = [30, 90, 365];
const DAY_MS = 86_400_000;

/** @param {{user: Api<"User">, own: boolean}} props */
export function Tokens({ user, own }) {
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
    setIssued(secretOf(token, expires_at));
    setName("");
  }

  /** @type {[string, string][]} */
  const lives = LIVES_IN_DAYS.map((n) => [String(n), t("days", { n })]);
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
      selectField(t("expiry"), days, [["", t("never")], ...lives], setDays),
      checkboxField(label("readOnly"), read_only, setReadOnly),
      button(t("create"), { submit: true, look: "primary", busy }),
    ),
    errorNotice(error),
    issued,
    whenLoaded(list, ({ items }) => items.length > 0 && rows(items.map(tokenRow))),
    moreButton(list),
  );
}

/** @param {Api<"IssuedToken">} issued @param {string | null} askedExpiry */
function secretOf({ token, expires_at }, askedExpiry) {
  const shortened =
    expires_at && (!askedExpiry || Date.parse(expires_at) < Date.parse(askedExpiry));
  return notice(
    "good",
    h("p", null, t("once")),
    h("p", { class: "secret" }, h("code", null, token), copyButton(t("copy"), token)),
    shortened && h("p", null, t("shortened", { time: formatTime(expires_at) })),
  );
}

/** @param {Api<"Token">} token */
function tokenRow({ id: token_id, user_id, name, read_only, service, created_at, expires_at }) {
  const revoke = () =>
    ask({
      title: t("revokeIt", { name }),
      text: t("revokeText"),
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
    token_id === session.value?.issued?.token_id && badge(t("thisBrowser"), "accent"),
    service && badge(t("service")),
    read_only && badge(label("readOnly")),
    button(t("revoke"), { look: "quiet danger", onClick: revoke }),
  );
}
