// The script of every page of the book.

import { isFramed, offerOwnTab } from "./frame.js";
import { enableNavigation } from "./navigation.js";
import { config, leavePage, runtime, saveViews, site, startPage } from "./page.js";
import { fetchReplies } from "./prepared.js";
import { saveBook } from "./saved-book.js";
import { showSearchResults } from "./search.js";
import { watchSwitch } from "./switch.js";

window.tiengowStarted = true; // `unstarted.js` looks for this

function onPageShown() {
  startPage();
  prefetchNextPage();
  return search();
}

// The next page and its first replies are small, so they too come before Python.
function prefetchNextPage() {
  if (!fetchNext || navigator.connection?.saveData) return;
  const fetchItsReplies = (html) => {
    const [, replies] = html?.match(/data-replies="([^"]*)"/) ?? [];
    return replies && !runtime.loaded && fetchReplies(site + replies);
  };
  runtime.startAfter(runtime.turn.then(fetchNext).then(fetchItsReplies));
}

const folder = site + config.edition;
const search = () => showSearchResults(folder, site + config.addresses.minisearch);
const fetchNext = enableNavigation({ ...config, folder, leave: leavePage, arrive: onPageShown });
prefetchNextPage();
search();
watchSwitch(saveViews);
// The page around a frame needs a signal, whatever is saved of this one.
if (isFramed) offerOwnTab(site);
else if (config.saves && self.origin.startsWith("http")) saveBook(site, runtime);
