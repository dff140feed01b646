import { useLayoutEffect, useState } from "../vendor/preact.js";

/**
 * A value that several components share.
 * @template T
 */
export class Store {
  /** @type {Set<() => void>} */
  #listeners = new Set();

  /** @param {T} value */
  constructor(value) {
    this.value = value;
  }

  /** @param {T} value */
  set(value) {
    this.value = value;
    for (const listener of this.#listeners) listener();
  }

  /** A hook: gives the value, and draws the component again when it changes. */
  use() {
    const [, setSeen] = useState(this.value);
    useLayoutEffect(() => {
      const notice = () => setSeen(this.value);
      this.#listeners.add(notice);
      notice();
      return () => void this.#listeners.delete(notice);
    }, []);
    return this.value;
  }
}

/**
 * A store that this browser keeps between visits, and that its tabs share.
 * @template T
 * @extends {Store<T>}
 */
export class KeptStore extends Store {
  #key;

  /** @param {string} name @param {T} fallback */
  constructor(name, fallback) {
    super(fallback);
    this.#key = `banz.${name}`;
    const read = () => {
      try {
        super.set(JSON.parse(localStorage.getItem(this.#key) ?? "null") ?? fallback);
      } catch {
        // Storage may be closed or damaged; the value then lasts for this visit.
      }
    };
    read();
    // The key is null when the whole storage was cleared.
    addEventListener("storage", ({ key }) => (key ?? this.#key) === this.#key && read());
  }

  /** @param {T} value */
  set(value) {
    super.set(value);
    try {
      localStorage.setItem(this.#key, JSON.stringify(value));
    } catch {
      // As above.
    }
  }
}
