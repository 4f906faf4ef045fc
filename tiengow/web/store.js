// What the reader keeps: one localStorage item for each key, so that two tabs cannot erase each other's work.

const PREFIX = "tiengow/1/";

export class Store extends EventTarget {
  #storage = null;
  #unsaved = new Map(); // what the browser would not take; null for a removal

  constructor() {
    super();
    try {
      this.#storage = window.localStorage;
    } catch {
      // Blocked: everything stays in #unsaved.
    }
    addEventListener("storage", ({ key }) => (key === null || key.startsWith(PREFIX)) && this.#announce(null));
    addEventListener("pageshow", ({ persisted }) => persisted && this.#announce(null));
  }

  read() {
    const items = new Map();
    for (const key of Object.keys(this.#storage ?? {})) {
      if (key.startsWith(PREFIX)) items.set(key.slice(PREFIX.length), this.#storage.getItem(key));
    }
    return Object.fromEntries([...new Map([...items, ...this.#unsaved])].filter(([, value]) => value !== null));
  }

  /** Apply changes made by `author`, and say whether they will outlast the page. */
  write(changes, author = null) {
    const entries = Object.entries(changes);
    for (const [key, value] of entries) {
      try {
        if (value === null) this.#storage.removeItem(PREFIX + key);
        else this.#storage.setItem(PREFIX + key, value);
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
