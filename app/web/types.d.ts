// Names that every module of the page may use. The API's shapes come from its OpenAPI file.
import type { ComponentChildren } from "preact";
import type { components } from "./api.generated";

type Schemas = components["schemas"];

declare global {
  type Api<Name extends keyof Schemas> = Schemas[Name];
  type Memory = Api<"Memory">;
  type Review = Api<"Review">;
  type Scope = Api<"Scope">;
  type Settings = Required<Api<"Settings">>;
  type Page<Item> = { items: Item[]; next_cursor: string | null; total: number };

  type Account = import("./static/core/account.js").Account;
  type Draft<T> = import("./static/core/drafts.js").Draft<T>;
  type Route = import("./static/core/route.js").Route;
  type Children = ComponentChildren;
  type IconName = keyof typeof import("./static/vendor/lucide.js");
  type Tone = "plain" | "accent" | "good" | "warn" | "bad";
}
