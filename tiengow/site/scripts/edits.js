// A reader's code for one cell of a lab, as the browser stores it: the present version, and those that gave way.

import { pageFiles } from "./page-path.js";

// Version 1 stored an edit under the cell's code. Version 2 stores it under the cell's id, so the code can be mended.
const EDIT_KEY = /^([12])\/(?:reset[1-9]?\n)?([^\n]*)\n(.*)$/s;

const earlierKey = (version, at, name) => `${version}/reset${at || ""}\n${name}`;

/** As Python's `zlib.crc32`. The browser's own digests are missing from a page that is served without HTTPS. */
function crc32(text) {
  let crc = ~0;
  for (const byte of new TextEncoder().encode(text)) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? (crc >>> 1) ^ 0xedb88320 : crc >>> 1;
  }
  return ~crc >>> 0;
}

/** Returns what is stored under `name`. The `code` is null if there is none, and `earlier` has the latest first. */
function readVersions(items, version, name) {
  const earlier = [];
  while (earlierKey(version, earlier.length, name) in items) {
    earlier.push(items[earlierKey(version, earlier.length, name)]);
  }
  return { code: items[`${version}/${name}`] ?? null, earlier };
}

/** Returns the changes that put these versions in place of what is stored under `name`. */
function replacementChanges(items, version, name, { code, earlier }) {
  const changes = { [`${version}/${name}`]: code };
  const slots = Math.max(earlier.length, readVersions(items, version, name).earlier.length);
  for (let at = 0; at < slots; at++) changes[earlierKey(version, at, name)] = earlier[at] ?? null;
  return changes;
}

export class Edits {
  #store = window.tiengowEdits;
  #id;
  #name;

  constructor(id) {
    this.#id = id;
    this.#name = `${location.pathname}\n${id}`;
  }

  read() {
    return readVersions(this.#store.read(), 2, this.#name);
  }

  /** Store the versions, and return whether they will outlast the page. */
  write(versions) {
    return this.#store.write(replacementChanges(this.#store.read(), 2, this.#name, versions), this);
  }

  /**
   * Move here what is stored for this page with no .html, and what version 1 has for the cell's `original` code or
   * for the code whose CRC-32 is `released`.
   */
  migrate(original, released) {
    const found = new Map();
    for (const key of Object.keys(this.#store.read())) {
      const [, version, path, cell] = key.match(EDIT_KEY) ?? [];
      if (!path || !pageFiles(path).includes(location.pathname)) continue;
      const isOld =
        version === "1"
          ? cell === original || crc32(cell) === released
          : cell === this.#id && path !== location.pathname;
      if (isOld) found.set(`${path}\n${cell}`, { version, bookCode: version === "1" ? cell : original });
    }
    for (const [oldName, { version, bookCode }] of found) {
      const items = this.#store.read();
      const old = readVersions(items, version, oldName);
      const present = this.read();
      // A tab from before the upgrade may go on writing. That must not displace newer work, or undo a Reset.
      const isUntouched = present.code === null && !present.earlier.length;
      const oldCode = old.code === bookCode ? null : old.code;
      const code = isUntouched ? oldCode : present.code;
      const versions = new Set([oldCode, ...present.earlier, ...old.earlier]);
      const earlier = [...versions].filter((text) => text !== null && text !== code);
      const removal = replacementChanges(items, version, oldName, { code: null, earlier: [] });
      const addition = replacementChanges(items, 2, this.#name, { code, earlier });
      this.#store.write({ ...removal, ...addition }, this); // both, or neither
    }
  }
}
