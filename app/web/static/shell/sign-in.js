import { useAction } from "../core/actions.js";
import { isWorkbench, sessionEnd } from "../core/http.js";
import { signInWithToken } from "../core/signing.js";
import { words } from "../core/words.js";
import { actions, button } from "../ui/button.js";
import { Form, TextField } from "../ui/fields.js";
import { errorNotice } from "../ui/states.js";
import { h, useState } from "../vendor/preact.js";
import { preferenceButtons } from "./preferences.js";

const t = words({
  title: ["Sign in to banz memory", "登录 banz 记忆"],
  server: [
    "Open the link that “banz serve” printed, or paste a token. A server admin can issue one for you.",
    "打开“banz serve”打印的链接，或者粘贴一个令牌。令牌可以向服务器管理员索取。",
  ],
  workbench: [
    "Open the link that “banz workbench” printed, or paste the token that this computer is logged in with.",
    "打开“banz workbench”打印的链接，或者粘贴这台电脑登录所用的令牌。",
  ],
  token: ["Token", "令牌"],
  signIn: ["Sign in", "登录"],
});

/** @param {{linkError: unknown}} props */
export function SignIn({ linkError }) {
  const [token, setToken] = useState("");
  const { run, busy, error } = useAction({ inline: true });
  const ended = sessionEnd.use();
  return h(
    "main",
    { class: "sign-in" },
    h(
      Form,
      { class: "stack card", onSubmit: () => run(() => signInWithToken(token.trim())) },
      h("img", { src: "page/logo.svg", alt: "", width: 44, height: 44 }),
      h("h1", null, t("title")),
      h("p", { class: "muted" }, t(isWorkbench ? "workbench" : "server")),
      h(TextField, {
        label: t("token"),
        value: token,
        onInput: setToken,
        type: "password",
        required: true,
        focused: true,
      }),
      errorNotice(error ?? linkError ?? ended),
      button(t("signIn"), { submit: true, look: "primary", busy }),
    ),
    actions(preferenceButtons()),
  );
}
