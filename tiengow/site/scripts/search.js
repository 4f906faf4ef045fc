// The search page. The index and MiniSearch are fetched when someone first searches.

import { element } from "./elements.js";
import { gettext } from "./words.js";

const MAX_RESULTS = 40;
const MAX_QUERY_LENGTH = 200;
const WORD = /(?<![\d-])([1-6]) ?[-–—:|] ?([1-6])(?![\d-])|(\p{sc=Han}+)|((?:(?!\p{sc=Han})[\p{L}\p{M}])+[1-6]?|\d+)/gu;
const QUESTION_WORDS =
  /\b(how|what|when|who|why|do|does|is|are|can|i|you|a|an|the|to)\b|[怎點点][樣样麼么]|如何|[甚什][麼么]|意思|[是係咩乜嘢嗎吗呢的]/gi;
const BREAK = /[ ，。；：]/g;
const TONE = /\p{M}|(?<=\p{L})[1-6]$/gu;

const withoutTones = (word) => word.normalize("NFKD").replace(TONE, "").toLowerCase();
// Scoring is score, but ruling is not rule.
const stem = (word) => word.replace(/(?<=..[^s])s$/, "").replace(/(?<=.{4})(ing|ed|e)$/, "");

/** Returns a text's terms, each with its place. A tile is the same either way up, and a character in either script. */
function termsOf(text, simplified) {
  const terms = [];
  let previousSyllable = null; // the syllable before, since a name's reading may be typed as one word
  for (const match of text.matchAll(WORD)) {
    const [whole, one, other, han, word] = match;
    const { index } = match;
    const end = index + whole.length;
    if (one) terms.push({ term: [one, other].sort().join("-"), index, end });
    const characters = [...(han ?? "")].map((character) => simplified[character] ?? character);
    characters.forEach((character, at) => {
      terms.push({ term: character, index: index + at, end: index + at + 1 });
      if (at) terms.push({ term: characters[at - 1] + character, index: index + at - 1, end: index + at + 1 });
    });
    if (word) terms.push({ term: stem(withoutTones(word)), index, end });
    const syllable = word && withoutTones(word) !== word.toLowerCase() && { term: withoutTones(word), index, end };
    if (syllable && previousSyllable?.end + 1 >= index) {
      terms.push({ term: stem(previousSyllable.term + syllable.term), index: previousSyllable.index, end });
    }
    previousSyllable = syllable || null;
  }
  return terms;
}

let finder = null;

async function makeFinder(folder, library) {
  const [{ default: MiniSearch }, { sections, simplified }] = await Promise.all([
    import(library),
    fetch(`${folder}search.json`).then((response) => response.json()),
  ]);
  const terms = (text) => termsOf(text, simplified);
  const index = new MiniSearch({
    fields: ["heading", "page", "text"],
    tokenize: (text) => terms(text).map(({ term }) => term),
  });
  index.addAll(sections.map((section, id) => ({ ...section, id })));
  const isRecap = (id) => /#(exercises|summary)$/.test(sections[id].address); // what their chapter has explained
  // "Scoring" comes before "Score calculator".
  const isHeading = (id, term) => stem(sections[id].heading.toLowerCase()) === term;
  const boostDocument = (id, term) => (isRecap(id) ? 0.5 : 1) * (isHeading(id, term) ? 1.2 : 1);
  const weights = { boost: { heading: 4, page: 1.5 }, boostDocument };
  return (typed) => {
    const query = typed.normalize("NFKC");
    const joined = query.replace(/(?<=\p{sc=Latin})[1-6]? +(?=\p{sc=Latin})/gu, "");
    const asTile = query.replace(/^([1-6])[ ,]?([1-6])$/, "$1-$2");
    const spellings = new Set([query, joined, asTile, query.replace(QUESTION_WORDS, " ")]);
    const queries = [...spellings].map((words) => ({ combineWith: "AND", queries: [words] }));
    const either = { combineWith: "OR", queries };
    const find = (more) => index.search(either, { ...weights, prefix: (term) => term.length > 3, ...more });
    let found = find();
    if (!found.length) found = find({ fuzzy: (term) => (term.length > 4 ? 1 : false) });
    // Chinese has no spaces, so two words that were typed together may lie apart.
    const pairs = terms(query.replace(QUESTION_WORDS, " ")).filter(({ term }) => /^\p{sc=Han}{2}$/u.test(term));
    if (!found.length && pairs.length) {
      found = index.search(pairs.map(({ term }) => term).join(" "), {
        ...weights,
        tokenize: (text) => text.split(" "),
      });
    }
    const results = found.map(({ id, terms: matched }) => ({
      ...sections[id],
      marks: () => terms(sections[id].text).filter(({ term }) => matched.includes(term)),
    }));
    return results.sort((one, other) => one.rank - other.rank);
  };
}

// The words round the longest match, with the matches marked.
function excerpt({ text, marks }) {
  const found = marks();
  const length = ({ index, end }) => end - index;
  const longest = found.reduce((best, mark) => (length(mark) > length(best) ? mark : best), found[0]);
  const middle = longest?.index ?? 0;
  const breakFrom = (at) => [...text.matchAll(BREAK)].find(({ index }) => index >= at)?.index ?? text.length;
  const [before, after] = document.documentElement.lang.startsWith("zh") ? [25, 45] : [60, 110];
  const start = middle > before ? Math.min(breakFrom(middle - before) + 1, middle) : 0;
  const stop = breakFrom(middle + after);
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
  const { address, page, heading } = result;
  return element(
    "li",
    {},
    element("a", { href: address }, heading),
    element("small", {}, heading === page ? "" : page),
    excerpt(result),
  );
}

function describeCount(count, query) {
  if (count > MAX_RESULTS) {
    return gettext("The first {most} of {count} places for “{query}”.", { most: MAX_RESULTS, count, query });
  }
  if (count > 1) return gettext("{count} places for “{query}”.", { count, query });
  if (count === 1) return gettext("1 place for “{query}”.", { query });
  return gettext("Nothing for “{query}”. Try fewer words, a tile such as 6-5, or a name in Chinese.", { query });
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
  finder ??= makeFinder(folder, library);
  const find = await finder.catch(() => null);
  if (!find) {
    finder = null;
    status.textContent = gettext("The index could not be loaded. Check your connection, and reload the page.");
    return;
  }
  const found = find(query);
  status.textContent = describeCount(found.length, query);
  box.append(element("ul", { className: "search" }, ...found.slice(0, MAX_RESULTS).map(resultItem)));
}
