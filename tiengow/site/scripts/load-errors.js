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

/** `offlineFile` is its address, if the book has one. */
export function recoveryButtons({ status, type }, offlineFile) {
  const link = (words, more) => element("a", { className: "tg-button", href: offlineFile, ...more }, words);
  const buttons = offlineFile
    ? [link(gettext("Open the offline file")), link(gettext("Download it"), { download: "" })]
    : [];
  // Asking again would not bring a file that has gone, but a newer page may name another.
  if (status === 404 || type === "text/html") {
    buttons.push(makeButton(gettext("Reload"), () => location.reload(), { className: "tg-button tg-retry" }));
  }
  return buttons;
}
