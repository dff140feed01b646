import { Account } from "../core/account.js";
import { label } from "../core/labels.js";
import { refresh, useLoad } from "../core/loading.js";
import { href, route } from "../core/route.js";
import { MemoryList } from "../memories/list.js";
import { SearchResults } from "../memories/search.js";
import { SettingsPage } from "../settings/page.js";
import { button } from "../ui/button.js";
import { h, useEffect, useLayoutEffect, useRef } from "../vendor/preact.js";
import { Sidebar } from "./sidebar.js";
import { topBar } from "./top-bar.js";
import { hasList, viewFor } from "./views.js";

export function Workspace() {
  const place = route.use();
  const account = useLoad(Account.load, []);
  const main = useRef(/** @type {HTMLElement | null} */ (null));
  const path = place.path.join("/");

  useEffect(() => {
    const catchUp = () => document.hidden || refresh();
    document.addEventListener("visibilitychange", catchUp);
    return () => document.removeEventListener("visibilitychange", catchUp);
  }, []);

  useLayoutEffect(() => {
    main.current?.scrollTo(0, 0);
    // What had the focus may be gone or hidden now.
    const focused = document.activeElement;
    if (path && (focused === document.body || !focused?.getClientRects().length))
      main.current?.focus();
  }, [path]);

  const inSettings = place.path[0] === "settings";
  if (inSettings) {
    return h(
      "div",
      { class: "shell" },
      topBar(account.data, true),
      h(SettingsPage, { account, place }),
    );
  }
  const list = place.search
    ? h(SearchResults, { account: account.data, place })
    : account.data && h(MemoryList, { account: account.data, place });
  return h(
    "div",
    { class: "shell" },
    topBar(account.data, false),
    h(
      "div",
      { class: `panes ${path ? "opened" : ""} ${hasList(place) && list ? "with-list" : ""}` },
      h(
        "div",
        { class: `left ${place.search ? "searching" : ""}` },
        h(Sidebar, { account, place }),
        list,
      ),
      h(
        "main",
        { ref: main, tabIndex: -1 },
        h(
          "div",
          { class: "back" },
          button(label("back"), { icon: "ArrowLeft", look: "quiet", href: href("") }),
        ),
        viewFor(place, account),
      ),
    ),
  );
}
