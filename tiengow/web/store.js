// What the reader keeps: one localStorage item for each key, so that two tabs cannot erase each other's work.

export class Store extends EventTarget {
  #storage = null;
  #unsaved = new Map(); // what the browser would not take; null for a removal

  /** The prefix carries the version of the format. */
  constructor(prefix) {
    super();
    this.prefix = prefix;
    try {
      this.#storage = window.localStorage;
    } catch {
      // Blocked: everything stays in #unsaved.
    }
    addEventListener("storage", ({ key }) => (key === null || key.startsWith(this.prefix)) && this.#announce(null));
    addEventListener("pageshow", ({ persisted }) => persisted && this.#announce(null));
  }

  read() {
    const items = new Map();
    for (const key of Object.keys(this.#storage ?? {})) {
      if (key.startsWith(this.prefix)) items.set(key.slice(this.prefix.length), this.#storage.getItem(key));
    }
    return Object.fromEntries([...new Map([...items, ...this.#unsaved])].filter(([, value]) => value !== null));
  }

  /** Apply changes made by `author`, and say whether they will outlast the page. */
  write(changes, author = null) {
    const entries = Object.entries(changes);
    for (const [key, value] of entries) {
      try {
        if (value === null) this.#storage.removeItem(this.prefix + key);
        else this.#storage.setItem(this.prefix + key, value);
        this.#unsaved.delete(key);
      } catch {
        this.#unsaved.set(key, value);
      }
    }
    if (entries.length) this.#announce(author);
    return !entries.some(([key]) => this.#unsaved.has(key));
  }

  #announce(author) {
    this.dispatchEvent(new CustomEvent("change", { detail: author }));
  }
}
