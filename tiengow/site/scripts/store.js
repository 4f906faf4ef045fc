// What the reader keeps: one localStorage item for each key, so that two tabs cannot erase each other's work.

import { gettext } from "./words.js";

export const UNSAVED_NOTICE = gettext(
  "This browser is not saving: its storage is blocked or full. Your work lasts until you leave the page.",
);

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
    addEventListener("storage", ({ key }) => {
      if (key === null || key.startsWith(this.prefix)) this.#announce(null);
    });
    addEventListener("pageshow", ({ persisted }) => {
      if (persisted) this.#announce(null);
    });
  }

  read() {
    const items = new Map();
    for (const key of Object.keys(this.#storage ?? {})) {
      if (key.startsWith(this.prefix)) items.set(key.slice(this.prefix.length), this.#storage.getItem(key));
    }
    for (const [key, value] of this.#unsaved) items.set(key, value);
    return Object.fromEntries([...items].filter(([, value]) => value !== null));
  }

  /** Apply changes made by `author`, and say whether they will outlast the page. */
  write(changes, author = null) {
    const entries = Object.entries(changes);
    if (!entries.length) return !this.#unsaved.size;
    // What is still unsaved goes with them, or a later change could overwrite what an earlier one meant to move.
    for (const [key, value] of entries) this.#unsaved.set(key, value);
    const saved = this.#writeAtomically([...this.#unsaved]);
    if (saved) this.#unsaved.clear();
    this.#announce(author);
    return saved;
  }

  #writeAtomically(entries) {
    const put = (key, value) => (value === null ? this.#storage.removeItem(key) : this.#storage.setItem(key, value));
    const growth = ({ before, after }) => (after?.length ?? -1) - (before?.length ?? -1);
    const done = [];
    try {
      const steps = entries
        .map(([key, after]) => ({ key: this.prefix + key, after, before: this.#storage.getItem(this.prefix + key) }))
        .sort((one, other) => growth(one) - growth(other)); // what makes room goes first
      for (const step of steps) {
        put(step.key, step.after);
        done.unshift(step);
      }
      return true;
    } catch {
      for (const { key, before } of done) put(key, before);
      return false;
    }
  }

  #announce(author) {
    this.dispatchEvent(new CustomEvent("change", { detail: author }));
  }
}
