import { focusOn, isTyping } from "../core/keyboard.js";
import { label } from "../core/labels.js";
import { refresh, useLoad } from "../core/loading.js";
import { href, route } from "../core/route.js";
import { loadAccount } from "../core/signing.js";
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
  const account = useLoad(loadAccount, []);
  const path = place.path.join("/");

  // A memory that was opened from a view such as Manage leads back to that view.
  const origin = useRef("");
  if (!hasList(place)) origin.current = location.hash;
  else if (!path) origin.current = "";
  const cameFrom = hasList(place) && origin.current;

  useEffect(() => {
    const catchUp = () => document.hidden || refresh();
    document.addEventListener("visibilitychange", catchUp);
    return () => document.removeEventListener("visibilitychange", catchUp);
  }, []);

  useLayoutEffect(() => {
    const main = document.querySelector("main");
    main?.scrollTo(0, 0);
    // The focus follows what was opened, unless that has placed it already.
    if (path && !main?.contains(document.activeElement)) main?.focus();
  }, [path]);

  /** @param {KeyboardEvent} event */
  function backToList(event) {
    const inForm = isTyping(event) || place.path.includes("edit");
    if (event.key === "Escape" && !inForm) focusOn(".entry[aria-current=true]");
  }

  if (place.path[0] === "settings") {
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
        { tabIndex: -1, onKeyDown: backToList },
        h(
          "div",
          { class: `back ${cameFrom ? "" : "narrow-only"}` },
          button(label("back"), { icon: "ArrowLeft", look: "quiet", href: cameFrom || href("") }),
        ),
        viewFor(place, account),
      ),
    ),
  );
}
