import { SCOPE_ICONS } from "../core/account.js";
import { formatNumber } from "../core/format.js";
import { label } from "../core/labels.js";
import { href } from "../core/route.js";
import { words } from "../core/words.js";
import { button } from "../ui/button.js";
import { icon } from "../ui/icon.js";
import { navRow, useFolds } from "../ui/navigation.js";
import { h, useLayoutEffect, useState } from "../vendor/preact.js";
import { hasList } from "./views.js";

const t = words({
  scopes: ["Scopes", "层级"],
  personalProjects: ["Personal projects", "个人项目"],
  organizationMemory: ["Organization memory", "组织记忆"],
  newHere: ["New memory here", "在这里新建记忆"],
  topics: ["Topics of {name}", "{name}的主题"],
  newProject: ["New project…", "新建项目…"],
});

/**
 * Where the list lies beneath it, the tree folds into one row that names the chosen scope.
 * @param {{account: Account, place: Route}} props
 */
export function ScopeTree({ account, place }) {
  const [open, setOpen] = useState(false);
  useLayoutEffect(() => setOpen(false), [place]);
  return h(
    "div",
    { class: `nav-group tree ${open ? "open" : ""}` },
    h(
      "button",
      { class: "button tree-switch", "aria-expanded": open, onClick: () => setOpen(!open) },
      h("span", { class: "muted" }, t("scopes")),
      h(
        "span",
        { class: "nav-text" },
        place.scope ? account.pathOf(place.scope) : label("allScopes"),
      ),
      icon(open ? "ChevronUp" : "ChevronDown"),
    ),
    h("div", { class: "tree-rows" }, groups(account, place, useFolds())),
  );
}

/** @param {Account} account @param {Route} place @param {ReturnType<typeof useFolds>} folds */
function groups(account, place, folds) {
  const managing = place.path[0] === "manage";

  /** @param {string | undefined} scope */
  const link = (scope) => ({
    href: href(managing ? "manage" : "", { scope, search: "" }),
    current: (managing || (hasList(place) && !place.search)) && place.scope === scope,
  });

  /** @param {Scope[]} scopes */
  function count(scopes) {
    const total = scopes.reduce((sum, scope) => sum + scope[`${place.status}_count`], 0);
    return total > 0 && h("span", { class: "count" }, formatNumber(total));
  }

  /** @param {Scope} scope @param {Children} [toggle] */
  function scopeRow(scope, toggle) {
    const text = scope.kind === "organization" ? t("organizationMemory") : account.nameOf(scope.id);
    const newHere = href("new", { scope: scope.id, status: "active", search: "" });
    const end = account.mayChange(scope)
      ? button(t("newHere"), { icon: "Plus", iconOnly: true, href: newHere })
      : h("span", { class: "row-mark" }, icon("Eye", label("readOnly")));
    return navRow(
      { icon: SCOPE_ICONS[scope.kind], text, ...link(scope.id), toggle, end },
      count([scope]),
    );
  }

  /** @param {Scope} project */
  function projectRows(project) {
    const topics = account.children(project);
    const { open, toggle } = folds(
      project.id,
      topics.some(({ id }) => id === place.scope),
    );
    const chevron = button(t("topics", { name: project.name }), {
      icon: open ? "ChevronDown" : "ChevronRight",
      iconOnly: true,
      expanded: open,
      onClick: toggle,
    });
    return h(
      "div",
      { key: project.id },
      scopeRow(project, topics.length > 0 && chevron),
      open &&
        h(
          "div",
          { class: "nested" },
          topics.map((topic) => scopeRow(topic)),
        ),
    );
  }

  /** @param {string} name @param {Children[]} rows */
  const group = (name, ...rows) =>
    h(
      "div",
      { role: "group", "aria-label": name },
      h("h2", { class: "nav-heading" }, name),
      ...rows,
    );

  const { personal } = account;
  const ownProjects = personal ? account.children(personal) : [];
  return [
    group(
      t("scopes"),
      navRow(
        {
          icon: "Layers",
          text: label("allScopes"),
          ...link(undefined),
          end: h("span", { class: "row-mark" }),
        },
        count(account.scopes),
      ),
      personal && scopeRow(personal),
    ),
    group(
      t("personalProjects"),
      ownProjects.length
        ? ownProjects.map(projectRows)
        : navRow({ icon: "Plus", text: t("newProject"), href: href("settings/scopes") }),
    ),
    account.organizations.map((organization) =>
      group(
        organization.name,
        scopeRow(organization),
        account.children(organization).map(projectRows),
      ),
    ),
  ];
}
