// Runs first in every page, before any of its links is read: puts its address right, and then its language.

import { CHOSEN_KEY } from "./language.js";
import { pageFiles } from "./page-path.js";
import { tryStorage } from "./try-storage.js";

const FOLLOWED_KEY = "tiengow/followed";
const { page, root, twins } = JSON.parse(document.currentScript.dataset.arrival);

// The page's links, and the keys of what it stores, are made from its file's own address.
const path = pageFiles(location.pathname).find((file) => file.endsWith(encodeURI(`/${page}.html`)));
const afterPath = location.search + location.hash;
if (path && path !== location.pathname) history.replaceState(history.state, "", path + afterPath);

// A reader who comes from outside gets their language. A link of the book's own, a reload or Back gets what it asks for.
const twin = twins[tryStorage(() => localStorage.getItem(CHOSEN_KEY))];
const followed = tryStorage(() => sessionStorage.getItem(FOLLOWED_KEY));
const site = new URL(root, location.href).href;
const isFromAPage = document.referrer.startsWith(site) && /\/.*\.html/.test(document.referrer.slice(site.length));
const isAskedFor = isFromAPage || (followed && pageFiles(followed).includes(location.pathname));
const [{ type } = {}] = performance.getEntriesByType("navigation");
tryStorage(() => sessionStorage.removeItem(FOLLOWED_KEY));
if (twin && type === "navigate" && !isAskedFor) location.replace(twin + afterPath);

// A host may hide the referrer, so note each link as it is followed.
addEventListener(
  "click",
  ({ target }) => {
    const link = target.closest?.("a[href]");
    if (link) tryStorage(() => sessionStorage.setItem(FOLLOWED_KEY, link.pathname));
  },
  true,
);
