// Where the reader is in one activity, kept for as long as the tab lasts, so that a reload or Back finds it again.

import { tryStorage } from "./try-storage.js";

const PLACE_KEY = "tiengow/place/";

export class Place {
  #key;
  #text; // as this page last read or wrote it

  /**
   * `state` holds `html`, `snapshot`, `language`, `address`, `later`, `taps`, `unanswered` and `typed`,
   * with the `reads` and `basis` of the view that they belong to. Only what was typed outlasts a `release`.
   */
  constructor(name, release) {
    this.#key = name && PLACE_KEY + name;
    const stored = this.#read() ?? {};
    const { typed, reads, basis } = stored;
    this.state = stored.release === release ? stored : { release, typed, reads, basis };
  }

  /** Whether the reader has gone on in another copy of the page, while the browser kept this one for Back. */
  isOutdated() {
    const known = this.#text;
    return this.#read() && this.#text !== known;
  }

  /** Apply changes to `state`, and write it to sessionStorage. */
  save(changes) {
    Object.assign(this.state, changes);
    if (!this.#key) return;
    try {
      // With no room, the places in other activities give way, one at a time.
      const others = Object.keys(sessionStorage).filter((key) => key.startsWith(PLACE_KEY) && key !== this.#key);
      while (!this.#tryWrite()) {
        if (!others.length) {
          sessionStorage.removeItem(this.#key);
          return;
        }
        sessionStorage.removeItem(others.pop());
      }
    } catch {
      // Blocked.
    }
  }

  // If storage is blocked, the place lasts until the page is left.
  #read() {
    if (!this.#key) return null;
    return tryStorage(() => {
      this.#text = sessionStorage.getItem(this.#key);
      return JSON.parse(this.#text);
    });
  }

  #tryWrite() {
    try {
      this.#text = JSON.stringify(this.state);
      sessionStorage.setItem(this.#key, this.#text);
      return true;
    } catch {
      return false;
    }
  }
}
