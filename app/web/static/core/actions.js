import { toast } from "../ui/toasts.js";
import { useRef, useState } from "../vendor/preact.js";
import { explain } from "./errors.js";
import { refresh } from "./loading.js";

/**
 * Make a change, report a failure, and show things as they now stand.
 * @param {() => Promise<unknown>} change
 * @param {(error: unknown) => void} onError
 */
export async function attempt(change, onError = (error) => toast(explain(error), { bad: true })) {
  try {
    await change();
  } catch (error) {
    onError(error);
  }
  refresh();
}

/**
 * Runs one change at a time, so that a double click does nothing twice. With `inline`, a failure
 * is kept in `error` for the form to show.
 */
export function useAction({ inline = false } = {}) {
  const running = useRef(false);
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState(/** @type {unknown} */ (undefined));

  /** @param {() => Promise<unknown>} change */
  async function run(change) {
    if (running.current) return;
    setBusy((running.current = true));
    setError(undefined);
    await attempt(change, inline ? setError : undefined);
    setBusy((running.current = false));
  }

  return { run, busy, error };
}
