// Replies that Python gave when the book was built, for the taps that come before it is up here.
// `site/publish/replies.py` makes the file, and says what is in it.

const eventKey = ({ action, value, fields }) => JSON.stringify([action, value, Object.entries(fields).sort(([a], [b]) => (a < b ? -1 : 1))]);

const replyFiles = new Map();

/** A file of replies; nothing if it does not come. */
export function fetchReplies(address) {
  const forget = () => void replyFiles.delete(address);
  if (!replyFiles.has(address)) replyFiles.set(address, fetch(address).then((response) => response.json()).catch(forget));
  return replyFiles.get(address);
}

export class Prepared {
  /** The events that have been answered. Python is given them when it comes. */
  taps = [];
  #file;
  #site;
  #reply = { to: 0 };
  #stored = {};

  constructor(file, site) {
    this.#file = file;
    this.#site = site.replaceAll("&", "&amp;");
  }

  /** Go back to the start, and then through `taps`. False if they lead off the path. */
  rewind(taps) {
    this.taps = [];
    this.#reply = { to: 0 };
    this.#stored = {};
    return taps.every((tap) => this.#step(tap));
  }

  /** What Python would say to a reader who has `store`; null if only Python knows. With no action, only redraw. */
  answer(event, store) {
    const { reads, pieces, site } = this.#file;
    if (reads.some((key) => (store[key] ?? null) !== (this.#stored[key] ?? null))) return null;
    if (event.action && !this.#step(event)) return null;
    const html = this.#reply.html.map((at) => pieces[at]).join("").replaceAll(site, () => this.#site);
    const { effects, changes, refused } = event.action ? this.#reply : { changes: {} };
    return { html, effects: { ...effects }, changes, refused, reads, address: this.#reply.address, early: true };
  }

  #step({ action, value, fields, entropy }) {
    const reply = this.#file.replies[this.#file.states[this.#reply.to][eventKey({ action, value, fields })]];
    if (!reply) return false;
    this.#reply = reply;
    this.taps.push({ action, value, fields, entropy });
    return Boolean(Object.assign(this.#stored, reply.changes));
  }
}
