// What was seen when a file failed, in words. It names no cause: `docs/hosting.md` has those.
// `unstarted.js` uses it, so it is written for any browser.

import { gettext } from "./words.js";

export function describeFailure(seen) {
  if (!seen.address) return gettext("The browser said: {error}", { error: seen.error || seen });
  var file = seen.address.split(/[?#]/)[0].split("/").pop();
  var fields = { file: file, status: seen.status, type: seen.type || "?", error: seen.error };
  if (!seen.status) return gettext("{file} did not come ({error}).", fields);
  if (seen.status >= 300) return gettext("The site answered {file} with status {status}.", fields);
  if (seen.type === "text/html" && !/\.html$/.test(file))
    return gettext("The site answered {file} with a web page.", fields);
  return gettext("{file} came as {type}, and could not be used ({error}).", fields);
}
