// Hooks that read from the server. All of them read again after `refresh()`.
import { toast } from "../ui/toasts.js";
import { useEffect, useRef, useState } from "../vendor/preact.js";
import { explain, mayPass } from "./errors.js";
import { collect } from "./http.js";
import { Store } from "./store.js";

const RETRY_SECONDS = 3;

const revision = new Store(0);

export const refresh = () => revision.set(revision.value + 1);

/**
 * @template T
 * @typedef {{data?: T, error?: unknown}} Loaded
 */

/**
 * While the keys stay the same, the last data stays on show through a reload or a failure. After a
 * failure that may pass, it tries again by itself.
 * @template T
 * @param {(previous?: T) => Promise<T>} load
 * @param {unknown[]} keys
 * @param {number} [everySeconds] Also read again this often, while the tab is visible.
 * @returns {Loaded<T> & {update: (change: (data: T) => T) => void}}
 */
export function useLoad(load, keys, everySeconds) {
  const key = JSON.stringify(keys);
  const [state, setState] = useState(/** @type {Loaded<T> & {key?: string}} */ ({}));
  const current = state.key === key ? state : {};
  const shown = useRef(current.data);
  shown.current = current.data;

  useEffect(() => {
    let wanted = true;
    let timer = 0;
    async function run() {
      let seconds = everySeconds;
      try {
        if (!(timer && document.hidden)) {
          const data = await load(shown.current);
          if (wanted) setState({ key, data });
        }
      } catch (error) {
        if (wanted) setState({ key, data: shown.current, error });
        if (mayPass(error)) seconds ??= RETRY_SECONDS;
      }
      if (wanted && seconds) timer = setTimeout(run, seconds * 1000);
    }
    run();
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [key, revision.use(), everySeconds]);

  return {
    ...current,
    update: (change) =>
      setState((old) => (old.key === key && old.data ? { key, data: change(old.data) } : old)),
  };
}

/**
 * A list that grows by a page at each `more()`, and keeps its length through a refresh.
 * @template T
 * @param {(cursor?: string) => Promise<Page<T>>} fetchPage
 * @param {unknown[]} keys
 * @param {number} [everySeconds]
 * @returns {ReturnType<typeof useLoad<Page<T>>> & {more: () => Promise<void>}}
 */
export function usePages(fetchPage, keys, everySeconds) {
  const list = useLoad(
    (/** @type {Page<T> | undefined} */ shown) =>
      collect(fetchPage, ({ length }) => length >= (shown?.items.length ?? 0)),
    keys,
    everySeconds,
  );
  const extending = useRef(/** @type {Page<T> | null} */ (null));

  async function more() {
    const shown = list.data;
    if (!shown?.next_cursor || extending.current === shown) return;
    extending.current = shown;
    try {
      const next = await fetchPage(shown.next_cursor);
      list.update((now) =>
        now === shown ? { ...next, items: [...now.items, ...next.items] } : now,
      );
    } catch (error) {
      extending.current = null;
      toast(explain(error), { bad: true });
    }
  }

  return { ...list, more };
}
