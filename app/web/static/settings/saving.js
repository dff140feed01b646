import { attempt } from "../core/actions.js";
import { api, body } from "../core/http.js";
import { useLoad } from "../core/loading.js";
import { words } from "../core/words.js";
import { toast } from "../ui/toasts.js";

const t = words({ saved: ["Setting saved", "设置已保存"] });

/** @param {Promise<unknown>} request */
export const saveSetting = (request) => attempt(() => request.then(() => toast(t("saved"))));

/** The account's settings. A change shows at once, and goes back if the server refuses it. */
export function useSettings() {
  const loaded = useLoad(
    async () => /** @type {Settings} */ (await body(api.GET("/v1/settings"))),
    [],
  );

  /** @param {Partial<Settings>} changes */
  function change(changes) {
    loaded.update((settings) => ({ ...settings, ...changes }));
    saveSetting(api.PATCH("/v1/settings", { body: changes }));
  }

  return { loaded, change };
}
