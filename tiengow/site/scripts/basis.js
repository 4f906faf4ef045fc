// A view's basis is the part of the reader's store that it was drawn from. It is shown only while the store agrees.

import { gettext } from "./words.js";

const SETTING = /^setting\/|^table-help$/; // these change how a view looks, and not what a tap on it means

export const NOTHING_STORED = "[]";
export const AWAITING_WORK = gettext("Your saved work will open here as soon as the game has loaded.");
export const AWAITING_LINK = gettext("Your link will open here as soon as the game has loaded.");

/** The keys that an activity reads as it starts. `site/publish/reads.py` finds them. */
export const firstReads = (root) => JSON.parse(root.dataset.reads ?? "[]");

/** What `items` holds under the keys in `reads`, as text. One that ends in * stands for all that begin so. */
export function basisOf(reads, items) {
  const exact = new Set(reads);
  const prefixes = reads.filter((read) => read.endsWith("*")).map((read) => read.slice(0, -1));
  const isRead = (key) => exact.has(key) || prefixes.some((prefix) => key.startsWith(prefix));
  const keys = Object.keys(items).filter((key) => isRead(key) && !SETTING.test(key));
  return JSON.stringify(keys.sort().map((key) => [key, items[key]]));
}

/** Hide each newcomer's view that is wrong for this reader as it is parsed, and so before it is painted. */
export function withholdStaticViews(store) {
  const items = store.read();
  const parsing = new MutationObserver(() => {
    for (const root of document.querySelectorAll("[data-reads]:not([data-withheld], [tabindex])")) {
      if (basisOf(firstReads(root), items) !== NOTHING_STORED) root.dataset.withheld = AWAITING_WORK;
    }
  });
  parsing.observe(document.documentElement, { childList: true, subtree: true });
  document.addEventListener("DOMContentLoaded", () => parsing.disconnect());
}
