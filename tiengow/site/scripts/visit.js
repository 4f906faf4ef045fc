// Where the reader last got on with something, so that the front page can offer to continue.

import { englishPath, language } from "./language.js";
import { pageFile } from "./page-path.js";
import { Store } from "./store.js";
import { gettext } from "./words.js";

const visit = new Store("tiengow/visit-1/");
const PAGE_PATH = /^[\w-]+(\/[\w-]+)*\.html$/;
const PROGRESS = /^(level|puzzle|run|missed|table|first-hand)\//;

/** Note this page, if `changes` to the reader's store are progress. `site` is the book's address. */
export function recordVisit(changes, site) {
  const page = englishPath().slice(new URL(site, location.href).pathname.length);
  if (Object.keys(changes).some((key) => PROGRESS.test(key))) visit.write({ page });
}

/** Turn the front page's main button into Continue, for a reader who has progress in `store`. */
export function offerToContinue(store) {
  const button = document.querySelector("a.tg-start");
  const keys = button ? Object.keys(store.read()).filter((key) => PROGRESS.test(key)) : [];
  if (!keys.length) return;
  const guess = keys.every((key) => key.startsWith("table/")) ? "book/play.html" : "book/course.html";
  const page = pageFile(visit.read().page ?? guess); // a host that drops .html once had it stored so
  if (language === "en") button.href = `../${PAGE_PATH.test(page) ? page : guess}`;
  else if (page === "book/play.html") button.href = "play.html";
  else if (page !== "book/first-hand.html") return; // an edition has no other page to continue on
  button.textContent = gettext("Continue");
}
