// The search page. The index and MiniSearch are fetched when someone first searches.

import { describeFailure } from "./describe-failure.js";
import { element } from "./elements.js";
import { asJson, fetchFile, scriptFailure } from "./fetch-file.js";
import { Finder } from "./search-ranking.js";
import { gettext } from "./words.js";

const MAX_RESULTS = 40;
const MAX_QUERY_LENGTH = 200;
const BREAK = /[ ，。；：]/g;

let finder = null;

async function loadFinder(folder, library) {
  const [{ default: MiniSearch }, book] = await Promise.all([
    import(library).catch((error) => scriptFailure(library, error)),
    fetchFile(`${folder}search.json`, asJson),
  ]);
  return new Finder(MiniSearch, book);
}

// A short text whole, or else the words round the longest match. The matches are marked.
function excerpt({ text, marks }) {
  const found = marks();
  const length = ({ index, end }) => end - index;
  const longest = found.reduce((best, mark) => (length(mark) > length(best) ? mark : best), found[0]);
  const middle = longest?.index ?? 0;
  const breakFrom = (at) => [...text.matchAll(BREAK)].find(({ index }) => index >= at)?.index ?? text.length;
  const [before, after, most] = document.documentElement.lang.startsWith("zh") ? [25, 45, 100] : [60, 110, 260];
  const isShort = text.length <= most;
  const start = !isShort && middle > before ? Math.min(breakFrom(middle - before) + 1, middle) : 0;
  const stop = isShort ? text.length : breakFrom(middle + after);
  const parts = [start ? "… " : ""];
  let at = start;
  for (const { index, end } of found.filter(({ index, end }) => index >= start && end <= stop)) {
    if (end <= at) continue;
    const markStart = Math.max(index, at);
    parts.push(text.slice(at, markStart), element("mark", {}, text.slice(markStart, end)));
    at = end;
  }
  return element("p", {}, ...parts, text.slice(at, stop), stop < text.length ? " …" : "");
}

function resultItem(result) {
  const { address, page, heading, picture } = result;
  const item = element(
    "li",
    {},
    element("a", { href: address }, heading),
    element("small", {}, heading === page ? "" : page),
    excerpt(result),
  );
  item.insertAdjacentHTML("beforeend", picture ?? ""); // the book's own drawing
  return item;
}

function describeCount(count, query) {
  if (count > MAX_RESULTS) {
    return gettext("The first {most} of {count} places for “{query}”.", { most: MAX_RESULTS, count, query });
  }
  if (count > 1) return gettext("{count} places for “{query}”.", { count, query });
  if (count === 1) return gettext("1 place for “{query}”.", { query });
  return gettext("Nothing for “{query}”. Try other words, or a tile such as 6-5.", { query });
}

/** Fill the search page, if that is the page on show. The index is in the `folder` of its edition. */
export async function showSearchResults(folder, library) {
  const box = document.getElementById("search-results");
  if (!box) return;
  const query = new URLSearchParams(location.search).get("q")?.trim() ?? "";
  const field = document.querySelector("article input[name=q]");
  const status = element("p", { role: "status" });
  box.replaceChildren(status);
  field.value = query;
  if (!query) {
    field.focus();
    return;
  }
  if (query.length > MAX_QUERY_LENGTH) {
    status.textContent = gettext("Search for {most} characters at most.", { most: MAX_QUERY_LENGTH });
    return;
  }
  status.textContent = gettext("Searching…");
  finder ??= loadFinder(folder, library);
  const book = await finder.catch((seen) => {
    finder = null;
    status.textContent = gettext("The index could not be loaded. {seen}", { seen: describeFailure(seen) });
  });
  if (!book) return;
  const found = book.find(query);
  status.textContent = describeCount(found.length, query);
  for (const { pathname, lang, text } of found.length ? [] : document.querySelectorAll(".tg-switch > a")) {
    const words = gettext("Search the {language} pages", { language: text });
    box.append(element("a", { href: pathname + location.search, hreflang: lang }, words));
  }
  box.append(element("ul", { className: "search tg-no-badges" }, ...found.slice(0, MAX_RESULTS).map(resultItem)));
}
