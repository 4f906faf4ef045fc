// Which sections answer a query, and in what order. `site/publish/search.py` writes the sections.

import { nameKey, QUESTION_WORDS, termsOf } from "./search-terms.js";

const FIELD_WEIGHTS = { heading: 3, relative: 2, page: 0.7, text: 1 };
const LEAST_COVERAGE = 0.3; // of the query
const LEAST_OF_THE_BEST = 0.6; // of what the best match covers
const PIPS = /^([1-6]) ?(?:[ ,.x+&/]|and)? ?([1-6])$/i;

const total = (numbers) => numbers.reduce((sum, number) => sum + number, 0);

/** Returns a function from a query to its results. Each has `marks()`, the places in its text that matched. */
export function makeFinder(MiniSearch, { sections, simplified }) {
  const wordsOf = (text) => termsOf(text, simplified).map(({ term }) => term);
  const keyOf = (name) => nameKey(name, simplified);
  const index = new MiniSearch({ fields: Object.keys(FIELD_WEIGHTS), tokenize: wordsOf });
  index.addAll(sections.map((section, id) => ({ ...section, id })));
  const keys = sections.map(({ names }) => names?.split("|").map(keyOf) ?? []);
  const search = (word, more) => index.search(word, { boost: FIELD_WEIGHTS, tokenize: (text) => [text], ...more });

  // A word that the book has is taken as it is. Any other may be the start of one, or else a slip.
  function matchesOf(word) {
    const attempts = [{}, word.length > 3 && { prefix: true }, word.length > 3 && { fuzzy: word.length > 7 ? 2 : 1 }];
    return attempts.filter(Boolean).reduce((found, more) => (found.length ? found : search(word, more)), []);
  }

  // Each section's score, and its coverage: the share of the query that it matches, with rare words counting most.
  function scoreSections(words, questionWords) {
    const found = new Map();
    const rarities = words.map((word) => {
      const matches = matchesOf(word);
      const rarity = Math.log(1 + sections.length / (matches.length || sections.length / 10));
      for (const { id, score, terms } of matches) {
        const hit = found.get(id) ?? found.set(id, { id, score: 0, coverage: 0, terms: [] }).get(id);
        hit.score += score;
        hit.coverage += rarity;
        hit.terms.push(...terms);
      }
      // Chinese has no spaces, so two characters that the book never puts together are taken for two words.
      return matches.length || !/^\p{sc=Han}{2}$/u.test(word) ? rarity : 0;
    });
    for (const { id, score } of questionWords.flatMap((word) => search(word, { fields: ["heading"] }))) {
      if (found.has(id)) found.get(id).score += score / 2;
    }
    return [...found.values()].map((hit) => ({ ...hit, coverage: hit.coverage / total(rarities) }));
  }

  return (typed) => {
    const query = typed.normalize("NFKC").replace(/['’]/g, "").trim();
    const plain = query.replace(/\b(have|has|need) to\b/gi, "must");
    const subject = (plain.replace(QUESTION_WORDS, " ").trim() || query).replace(PIPS, "$1-$2");
    const words = [...new Set(wordsOf(subject))];
    const hits = scoreSections(
      words,
      wordsOf(query).filter((word) => !words.includes(word)),
    );
    const best = (some) => Math.max(0, ...some.map(({ coverage }) => coverage));
    const least = Math.max(LEAST_COVERAGE, best(hits) * LEAST_OF_THE_BEST);

    // A relative comes first if it is named. Otherwise it comes last, like the API, unless only it has the words.
    const isNamed = ({ id, terms }) => wordsOf(sections[id].relative ?? "").some((name) => terms.includes(name));
    const isAside = ({ id }) => sections[id].relative || sections[id].address.startsWith("book/api");
    const bestOfTheRest = best(hits.filter((hit) => !isAside(hit)));
    function tier(hit) {
      if (isNamed(hit)) return 0;
      if (!isAside(hit) || hit.coverage * LEAST_OF_THE_BEST > bestOfTheRest) return 1;
      return sections[hit.id].relative ? 2 : 3;
    }
    function worth({ id, score, coverage }) {
      const { heading, weight = 1 } = sections[id];
      const isHeading = keyOf(heading.replace(QUESTION_WORDS, "")) === keyOf(subject); // "Scoring" before "Score calculator"
      return score * coverage * weight * (isHeading ? 1.5 : 1);
    }
    const ranked = hits
      .filter((hit) => hit.coverage >= least || isNamed(hit))
      .map((hit) => ({ id: hit.id, tier: tier(hit), worth: worth(hit) }))
      .sort((one, other) => one.tier - other.tier || other.worth - one.worth);

    const asked = [query, subject, subject.replace(/\b(tiles?|domino)\b/gi, "")].map(keyOf);
    const name = asked.find((key) => key && keys.some((known) => known.includes(key)));
    const entries = [...keys.keys()].filter((id) => keys[id].includes(name));
    const matched = new Map(hits.map(({ id, terms }) => [id, terms]));
    return [...new Set([...entries, ...ranked.map(({ id }) => id)])].map((id) => ({
      ...sections[id],
      marks: () => termsOf(sections[id].text, simplified).filter(({ term }) => matched.get(id)?.includes(term)),
    }));
  };
}
