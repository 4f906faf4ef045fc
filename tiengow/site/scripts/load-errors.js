// What the reader is told, and offered, when Python is not running.

import { describeFailure } from "./describe-failure.js";
import { element, makeButton } from "./elements.js";
import { gettext } from "./words.js";

function whatWasSeen(seen) {
  if (typeof WebAssembly === "undefined") return gettext("This browser has WebAssembly turned off.");
  if (location.protocol === "file:" && !document.querySelector("script[data-file]")) {
    return gettext("A browser will not run this page from a folder.");
  }
  return describeFailure(seen);
}

export const loadErrorMessage = (seen) =>
  gettext("The interactive part could not be loaded. {seen}", { seen: whatWasSeen(seen) });

export const crashMessage = () => gettext("The interactive part has stopped. Anything that was saved is safe.");

/** Links to the offline file, which opens at this `activity`. In that file itself, only to download it. */
export function offlineLinks(address, activity) {
  const link = (words, more) => element("a", { className: "tg-button", ...more }, words);
  const download = link(gettext("Download it"), { href: address ?? location.pathname, download: "" });
  if (address) return [link(gettext("Open the offline file"), { href: `${address}#${activity}` }), download];
  return document.querySelector("script[data-file]") && location.protocol !== "file:" ? [download] : [];
}

// Asking again would not bring a file that has gone, but a newer page may name another.
export function reloadButtons({ status, type }) {
  const reload = makeButton(gettext("Reload"), () => location.reload(), { className: "tg-button tg-retry" });
  return status === 404 || type === "text/html" ? [reload] : [];
}
