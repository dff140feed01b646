import { Account } from "./account.js";
import { forgetDrafts } from "./drafts.js";
import { ApiError, problemOf } from "./errors.js";
import { api, body, isWorkbench, session, sessionEnd } from "./http.js";
import { replace } from "./route.js";

/** Whose drafts and address this tab holds. They outlast a session, for the same person only. */
let tenant = "";

export async function loadAccount() {
  const account = await Account.load();
  if (tenant && tenant !== account.me.id) clearTab();
  tenant = account.me.id;
  sessionEnd.set(null);
  return account;
}

function clearTab() {
  forgetDrafts();
  replace("", { scope: undefined, status: "active", search: "" });
}

export const linkCode = () => new URLSearchParams(location.hash.slice(1)).get("code");

/** @param {string} code */
export async function signInWithLink(code) {
  replace("");
  try {
    await redeem(code);
  } catch (error) {
    throw problemOf(error)?.status === 401 ? new ApiError({ code: "link_used" }) : error;
  }
}

/** @param {string} token */
export async function signInWithToken(token) {
  // A header cannot carry other characters, and no token has them.
  if (!/^[\x20-\x7e]+$/.test(token)) throw new ApiError({ code: "unauthenticated" });
  if (isWorkbench) return redeem(token);
  await api.GET("/v1/me", { headers: { Authorization: `Bearer ${token}` } });
  session.set({ token });
}

export async function signOut() {
  const path = session.value?.issued;
  // Signing out has to work while the server is away, too.
  if (path) {
    await api.DELETE("/v1/users/{user_id}/tokens/{token_id}", { params: { path } }).catch(() => {});
  }
  session.set(null);
  clearTab();
}

/** @param {string} code */
async function redeem(code) {
  // With a header of its own, a spent link does not end the session that the browser has.
  const answer = api.POST("/v1/sign-in", { body: { code }, headers: { Authorization: "" } });
  const { token, user_id, id } = await body(answer);
  session.set({ token, issued: isWorkbench ? undefined : { user_id, token_id: id } });
}
