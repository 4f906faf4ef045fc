// Why Python is not running, in words that say what to do.

import { gettext } from "./words.js";

const LOAD_ERRORS = {
  crash: () => gettext("The interactive part has stopped. Anything that was saved is safe."),
  wasm: () =>
    gettext(
      "The interactive part could not be loaded, because this browser has WebAssembly turned off. Lockdown Mode does that, as do some school and work settings. Allow it for this site, or use another browser.",
    ),
  network: () =>
    gettext(
      "The interactive part could not be loaded, because the connection was lost. It will go on when the signal is back.",
    ),
  server: ({ status }) =>
    gettext(
      "The interactive part could not be loaded, because the site is having trouble (error {status}). Try again in a minute.",
      { status },
    ),
  outdated: () =>
    gettext(
      "The interactive part could not be loaded, because the book has been updated since this page was made. Your progress is safe.",
    ),
  blocked: ({ address }) =>
    gettext(
      "The interactive part could not be loaded. The site answers, but a {suffix} file does not get through. A school or work filter may be blocking it. The offline file needs no other downloads.",
      { suffix: address.match(/\.\w+$/) },
    ),
  folder: () =>
    gettext(
      "The interactive part could not be loaded, because a browser will not run it from a folder. The offline file is made for that.",
    ),
  damaged: () =>
    gettext(
      "The interactive part could not be loaded. Either a file arrived damaged, or this browser is too old to run it.",
    ),
};
/** Why one request was not answered, by the part of the runtime that it lacked. */
export const MISSING_PART_MESSAGES = {
  chardet: () =>
    gettext(
      "The part that reads files could not be loaded. Check your connection, and choose the file again or reload.",
    ),
  library: () => gettext("The rest of Python could not be loaded. Check your connection, and try again or reload."),
};
const PROBE_TIMEOUT_MS = 6000;

/** A `kind`, for decisions, and its `message`. */
export const loadError = (kind, details) => ({ kind, message: LOAD_ERRORS[kind](details) });

// "no-store" also goes past the service worker.
const fetchUncached = (address, method) =>
  fetch(address, { method, cache: "no-store", signal: AbortSignal.timeout(PROBE_TIMEOUT_MS) }).catch(() => null);

export const isSiteReachable = () => fetchUncached(location.href, "HEAD");

/** Find out why Python did not load. `address` is the file at fault, if that is known. */
export async function diagnoseLoadError(address) {
  if (typeof WebAssembly === "undefined") return loadError("wasm");
  if (location.protocol === "file:") {
    return loadError(document.querySelector("script[data-file]") ? "damaged" : "folder");
  }
  if (!navigator.onLine) return loadError("network");
  if (!address?.startsWith("http")) return loadError("damaged");
  const [file, page] = await Promise.all([fetchUncached(address, "HEAD"), fetchUncached(location.href, "GET")]);
  if (file?.status >= 500) return loadError("server", file);
  const text = await page?.text().catch(() => null);
  if (!text || (file?.ok && !file.headers.get("Content-Type")?.startsWith("text/html"))) return loadError("network");
  const [name] = address.match(/_runtime\/[^/]+/);
  return page.ok && text.includes(name) ? loadError("blocked", { address }) : loadError("outdated");
}
