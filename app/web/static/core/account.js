// Who is signed in, and the scopes that they may read.
import { PAGE_SIZE, api, body, collect } from "./http.js";
import { words } from "./words.js";

const t = words({
  personal: ["Personal", "个人"],
  personalProjects: ["Personal projects", "个人项目"],
  elsewhere: ["Another scope", "其他层级"],
});

export class Account {
  #byId;

  /** @param {Api<"Me">} me @param {Scope[]} scopes */
  constructor(me, scopes) {
    this.me = me;
    this.scopes = scopes;
    this.#byId = new Map(scopes.map((scope) => [scope.id, scope]));
  }

  static async load() {
    const [me, scopes] = await Promise.all([
      body(api.GET("/v1/me")),
      collect((cursor) =>
        body(api.GET("/v1/scopes", { params: { query: { cursor, limit: PAGE_SIZE } } })),
      ),
    ]);
    return new Account(me, scopes.items);
  }

  get personal() {
    return this.scope(this.me.personal_scope_id);
  }

  get organizations() {
    return this.scopes.filter((scope) => scope.kind === "organization");
  }

  /** Every scope, each followed by those beneath it. */
  get inTreeOrder() {
    /** @type {(scope: Scope) => Scope[]} */
    const subtree = (scope) => [scope, ...this.children(scope).flatMap(subtree)];
    return [...(this.personal ? [this.personal] : []), ...this.organizations].flatMap(subtree);
  }

  /** @param {string | null | undefined} id */
  scope(id) {
    return this.#byId.get(id ?? "");
  }

  /** @param {Scope} parent */
  children(parent) {
    return this.scopes.filter((scope) => scope.parent_id === parent.id);
  }

  /** @param {string} id */
  parentOf(id) {
    return this.scope(this.scope(id)?.parent_id);
  }

  /** @param {{writable: boolean} | undefined} thing A scope, a memory or a review. */
  mayChange(thing) {
    return Boolean(thing?.writable) && !this.me.read_only;
  }

  /** @param {string} id */
  nameOf(id) {
    const scope = this.scope(id);
    return scope?.kind === "personal" ? t("personal") : (scope?.name ?? t("elsewhere"));
  }

  /** @param {string} id @returns {string} */
  pathOf(id) {
    const parent = this.parentOf(id);
    if (!parent) return this.nameOf(id);
    const above = parent.kind === "personal" ? t("personalProjects") : this.pathOf(parent.id);
    return `${above} / ${this.nameOf(id)}`;
  }
}

/** @type {Record<Scope["kind"], IconName>} */
export const SCOPE_ICONS = {
  personal: "User",
  organization: "Building2",
  project: "Folder",
  topic: "Hash",
};
