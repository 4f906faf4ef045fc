// What the reader is told, and offered, when Python is not running.

import { describeFailure } from "./describe-failure.js";
import { element, makeButton } from "./elements.js";
import { gettext } from "./words.js";

const TOO_MANY_REQUESTS = 429;

/** Whether a failure is of the kind that passes by itself. */
export const mayPass = ({ address, status }) => address?.startsWith("http") && (!status || status >= TOO_MANY_REQUESTS);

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

// In the offline file itself, a host's policy may be what stops it.
function offlineLinks(address, activity) {
  const link = (words, more) => element("a", { className: "tg-button", ...more }, words);
  const download = link(gettext("Download it"), { href: address ?? location.pathname, download: "" });
  if (address) return [link(gettext("Open the offline file"), { href: `${address}#${activity}` }), download];
  return document.querySelector("script[data-file]") && location.protocol !== "file:" ? [download] : [];
}

/** The ways on from what was seen. `offlineFile` is its address, if the book has one, and it opens at `activity`. */
export function recoveryButtons(seen, offlineFile, activity = "") {
  const buttons = offlineLinks(offlineFile, activity);
  // Asking again would not bring a file that has gone, but a newer page may name another.
  if (!mayPass(seen) && (seen.status === 404 || seen.type === "text/html")) {
    buttons.push(makeButton(gettext("Reload"), () => location.reload(), { className: "tg-button tg-retry" }));
  }
  return buttons;
}
