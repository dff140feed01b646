import { label } from "../core/labels.js";
import { href } from "../core/route.js";
import { words } from "../core/words.js";
import { navRow } from "../ui/navigation.js";
import { whenLoaded } from "../ui/states.js";
import { h } from "../vendor/preact.js";
import { AdvancedSettings } from "./advanced.js";
import { Members } from "./members.js";
import { MemorySettings } from "./memory.js";
import { scopeSettings } from "./scopes.js";
import { Tokens } from "./tokens.js";
import { UserTokens, Users } from "./users.js";

const t = words({
  memory: ["Memory", "记忆"],
  advanced: ["Advanced", "高级"],
  scopes: ["Organizations and projects", "组织和项目"],
  tokens: ["Tokens", "令牌"],
  users: ["Users", "用户"],
});

/** @type {[Parameters<typeof t>[0], IconName][]} */
const GROUPS = [
  ["memory", "Layers"],
  ["advanced", "Wrench"],
  ["scopes", "Building2"],
  ["tokens", "KeyRound"],
  ["users", "User"],
];

/** @param {{account: import("../core/loading.js").Loaded<Account>, place: Route}} props */
export function SettingsPage({ account: loaded, place }) {
  const [, asked, id] = place.path;
  const groups = GROUPS.filter(([name]) => name !== "users" || loaded.data?.me.is_admin);
  const [group] = groups.find(([name]) => name === asked) ?? groups[0];

  /** @param {Account} account */
  function content(account) {
    const scope = account.scope(id);
    if (group === "advanced") return h(AdvancedSettings, null);
    if (group === "tokens") return h(Tokens, { me: account.me, user: account.me, own: true });
    if (group === "users")
      return id ? h(UserTokens, { key: id, account, id }) : h(Users, { account });
    return scope ? h(Members, { key: id, account, scope }) : scopeSettings(account);
  }

  return h(
    "div",
    { class: "settings" },
    h(
      "nav",
      { class: "sidebar", "aria-label": label("settings") },
      groups.map(([name, icon]) =>
        navRow({ icon, text: t(name), href: href(`settings/${name}`), current: name === group }),
      ),
    ),
    // This computer's switch does not wait for the server.
    h(
      "main",
      { tabIndex: -1 },
      group === "memory" ? h(MemorySettings, null) : whenLoaded(loaded, content),
    ),
  );
}
