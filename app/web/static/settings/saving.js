import { attempt } from "../core/actions.js";
import { api, body } from "../core/http.js";
import { useLoad } from "../core/loading.js";
import { words } from "../core/words.js";
import { toast } from "../ui/toasts.js";
import { useState } from "../vendor/preact.js";

const t = words({ saved: ["Setting saved", "设置已保存"] });

/**
 * Settings that are saved as they are changed. A change shows while it is being saved, and stays
 * only if that succeeds.
 * @template {object} T
 * @param {() => Promise<T>} load @param {(changes: Partial<T>) => Promise<unknown>} save
 */
export function useSaved(load, save) {
  const { data, error, update } = useLoad(load, []);
  const [saving, setSaving] = useState(/** @type {Partial<T>[]} */ ([]));

  /** @param {Partial<T>} changes */
  async function change(changes) {
    setSaving((others) => [...others, changes]);
    await attempt(async () => {
      await save(changes);
      update((settings) => ({ ...settings, ...changes }));
      toast(t("saved"));
    });
    setSaving((all) => all.filter((each) => each !== changes));
  }

  /** @type {T | undefined} */
  const shown = data && Object.assign({}, data, ...saving);
  return { loaded: { data: shown, error }, change };
}

export const useSettings = () =>
  useSaved(
    async () => /** @type {Settings} */ (await body(api.GET("/v1/settings"))),
    (changes) => api.PATCH("/v1/settings", { body: changes }),
  );
