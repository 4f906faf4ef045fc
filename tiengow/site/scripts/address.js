// The one rule for links: a link is acted on once, and then leaves the address, so that a reload cannot bring it again.
// What stays after # is the activity's own address, if it has one, or a place in the page's text.

let spentLink = null; // a link that was acted on only after the reader had moved on, and so is still in the history

/** Returns what follows #: "" if there is no #, and null if it is a place in the text, as from a Contents link. */
function currentFragment() {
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

/** Returns the link that an activity at `address` should act on, or null if there is none. */
export function pendingLink(address = "") {
  const link = currentFragment();
  if (link && link === spentLink) {
    spentLink = null;
    replaceAddress(address);
    return null;
  }
  return link === address ? null : link;
}

/** Take a link out of the page's address, once an activity has acted on it and is now at `address`. */
export function linkFollowed(link, address) {
  if (currentFragment() === link) replaceAddress(address);
  else if (currentFragment() === null && link !== address) spentLink = link;
}

/** Show an activity's new address. A tap that goes into an address, or out of one, is a step that Back undoes. */
export function addressMoved(from, to, tapped) {
  if (!tapped || (from && to)) {
    replaceAddress(to);
    return;
  }
  replaceAddress(from);
  history.pushState(null, "", withAddress(to));
}
