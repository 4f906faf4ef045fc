// The one rule for links: a link is acted on once, and then leaves the address, so that a reload cannot bring it again.
// What stays after # is the activity's own address, if it has one, or a place in the page's text.

let leftBehind = null; // a link that was acted on only after the reader had moved on, and so is still in the history

/** What follows #: "" if there is no #, and null if it is a place in the text, as from a Contents link. */
function fragment() {
  if (!location.href.includes("#")) return "";
  let text = location.hash.slice(1);
  try {
    text = decodeURIComponent(text);
  } catch {
    // A stray % is kept as it is.
  }
  return !text || document.getElementById(text) ? null : text;
}

const withAddress = (address) => location.pathname + location.search + (address ? `#${address}` : "");
const replaceAddress = (address) => history.replaceState(history.state, "", withAddress(address));

/** The link for an activity that is at `address` to act on; null if there is none. */
export function linkFor(address = "") {
  const link = fragment();
  if (link && link === leftBehind) {
    leftBehind = null;
    replaceAddress(address);
    return null;
  }
  return link === address ? null : link;
}

/** An activity has acted on `link`, and is now at `address`. */
export function linkFollowed(link, address) {
  if (fragment() === link) replaceAddress(address);
  else if (fragment() === null && link !== address) leftBehind = link;
}

/** An activity has moved. A tap that goes into an address, or out of one, is a step that Back undoes. */
export function addressMoved(from, to, tapped) {
  if (!tapped || (from && to)) return replaceAddress(to);
  replaceAddress(from);
  history.pushState(null, "", withAddress(to));
}
