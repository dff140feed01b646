import { session } from "../core/http.js";
import { label } from "../core/labels.js";
import { route } from "../core/route.js";
import { linkCode, signInWithLink } from "../core/signing.js";
import { language } from "../core/words.js";
import { Dialogs } from "../ui/dialog.js";
import { loading } from "../ui/states.js";
import { Toasts, dismissToast } from "../ui/toasts.js";
import { Fragment, h, useLayoutEffect, useState } from "../vendor/preact.js";
import { theme } from "./preferences.js";
import { SignIn } from "./sign-in.js";
import { Workspace } from "./workspace.js";

export function App() {
  const signedIn = session.use();
  const [link, setLink] = useState(/** @type {{pending?: true, error?: unknown}} */ ({}));

  useLayoutEffect(() => {
    const root = document.documentElement;
    root.lang = language.value;
    root.dataset.theme = theme.value;
    document.title = `${label("memory")} · banz`;
  }, [language.use(), theme.use()]);

  useLayoutEffect(() => {
    const code = linkCode();
    if (!code) return;
    setLink({ pending: true });
    signInWithLink(code).then(
      () => setLink({}),
      // A browser that is signed in already may open its link again.
      (error) => setLink(session.value ? {} : { error }),
    );
  }, [route.use()]);

  // An Undo on offer belongs to the session that has ended.
  useLayoutEffect(dismissToast, [signedIn]);

  function screen() {
    if (link.pending || linkCode()) return loading();
    return signedIn ? h(Workspace, { key: signedIn.token }) : h(SignIn, { linkError: link.error });
  }

  return h(Fragment, null, screen(), h(Dialogs, null), h(Toasts, null));
}
