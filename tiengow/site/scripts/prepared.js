// Replies that Python gave when the book was built, for the taps that come before it is up here.
// `site/publish/replies.py` makes the file, and says what is in it.

function eventKey({ action, value, fields }) {
  const sortedFields = Object.entries(fields).sort(([one], [other]) => (one < other ? -1 : 1));
  return JSON.stringify([action, value, sortedFields]);
}

const replyFiles = new Map();

/** A file of replies; nothing if it does not come. */
export function fetchReplies(address) {
  if (!replyFiles.has(address)) {
    const forget = () => {
      replyFiles.delete(address);
    };
    const file = fetch(address).then((response) => response.json());
    replyFiles.set(address, file.catch(forget));
  }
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
    const html = this.#reply.html
      .map((at) => pieces[at])
      .join("")
      .replaceAll(site, () => this.#site);
    const { effects, changes, refused } = event.action ? this.#reply : { changes: {} };
    return { html, effects: { ...effects }, changes, refused, reads, address: this.#reply.address, early: true };
  }

  #step({ action, value, fields, entropy }) {
    const { replies, states } = this.#file;
    const replyNumbers = states[this.#reply.to];
    const reply = replies[replyNumbers[eventKey({ action, value, fields })]];
    if (!reply) return false;
    this.#reply = reply;
    this.taps.push({ action, value, fields, entropy });
    Object.assign(this.#stored, reply.changes);
    return true;
  }
}
