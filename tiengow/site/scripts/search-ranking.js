// Which sections answer a query, and in what order. `site/publish/search.py` writes the sections.

import { nameKey, QUESTION_WORDS, termsOf } from "./search-terms.js";

const FIELD_WEIGHTS = { heading: 3, relative: 2, page: 0.7, text: 1 };
const LEAST_COVERAGE = 0.3; // of the query
const LEAST_OF_THE_BEST = 0.6; // of what the best match covers
const WHOLE_HEADING_WEIGHT = 1.5; // "Scoring" comes before "Score calculator"
const UNKNOWN_WORD_RARITY = 10; // as if one section in so many had it
const TWO_CHARACTERS = /^\p{sc=Han}{2}$/u;
const PIPS = /^[1-6]\W*[1-6]$/;

const bestCoverage = (hits) => Math.max(0, ...hits.map(({ coverage }) => coverage));

export class Finder {
  constructor(MiniSearch, { sections, simplified }) {
    this.sections = sections;
    this.simplified = simplified;
    this.index = new MiniSearch({ fields: Object.keys(FIELD_WEIGHTS), tokenize: (text) => this.#words(text) });
    this.index.addAll(sections.map((section, id) => ({ ...section, id })));
    this.nameKeys = sections.map(({ names }) => names?.split("|").map((name) => this.#key(name)) ?? []);
  }

  /** Returns the sections that answer a query, best first. Each has `marks()`, the places in its text that matched. */
  find(typed) {
    const query = typed.normalize("NFKC").replace(/['’]/g, "").trim();
    const plain = query.replace(/\b(have|has|need) to\b/gi, "must").replace(/(?<=\d)[x×](?=\d)/, "-");
    const subject = plain.replace(QUESTION_WORDS, " ").trim() || query;
    const entries = this.#entriesNamed([plain, subject, subject.replace(/\b(tiles?|domino)\b/gi, "")]);
    // The book mostly calls a tile by its name, so pips alone are searched for with that.
    const about = PIPS.test(subject) && entries.length ? this.sections[entries[0]].heading : subject;
    const hits = this.#score(about, query);
    const ranked = this.#rank([...hits.values()], about);
    return [...new Set([...entries, ...ranked])].map((id) => {
      const isMatched = ({ term }) => hits.get(id)?.terms.includes(term);
      return { ...this.sections[id], marks: () => termsOf(this.sections[id].text, this.simplified).filter(isMatched) };
    });
  }

  #words(text) {
    return termsOf(text, this.simplified).map(({ term }) => term);
  }

  #key(name) {
    return nameKey(name, this.simplified);
  }

  #search(word, options) {
    return this.index.search(word, { boost: FIELD_WEIGHTS, tokenize: (text) => [text], ...options });
  }

  /** The ids of the entries that have the first of these names that any has. */
  #entriesNamed(names) {
    const idsOf = (key) => [...this.nameKeys.keys()].filter((id) => this.nameKeys[id].includes(key));
    return names.map((name) => idsOf(this.#key(name))).find((ids) => ids.length) ?? [];
  }

  // A word that the book has is taken as it is. Any other may be the start of one, or else a slip.
  #matches(word) {
    const exact = this.#search(word);
    if (exact.length || word.length <= 3) return exact;
    const prefixed = this.#search(word, { prefix: true });
    return prefixed.length ? prefixed : this.#search(word, { fuzzy: word.length > 7 ? 2 : 1 });
  }

  /** By id, each section's `score`, and its `coverage`: the share of the subject that it matches, rare words most. */
  #score(subject, query) {
    const words = new Set(this.#words(subject));
    const hits = new Map();
    let whole = 0;
    for (const word of words) {
      const matches = this.#matches(word);
      const rarity = Math.log(1 + (matches.length ? this.sections.length / matches.length : UNKNOWN_WORD_RARITY));
      // Chinese has no spaces, so two characters that the book never puts together are taken for two words.
      if (matches.length || !TWO_CHARACTERS.test(word)) whole += rarity;
      for (const { id, score, terms } of matches) {
        const hit = hits.get(id) ?? { id, score: 0, coverage: 0, terms: [] };
        hit.score += score;
        hit.coverage += rarity;
        hit.terms.push(...terms);
        hits.set(id, hit);
      }
    }
    for (const hit of hits.values()) hit.coverage /= whole;
    // The small words count only in a heading that asks the same question.
    for (const word of this.#words(query).filter((asked) => !words.has(asked))) {
      for (const { id, score } of this.#search(word, { fields: ["heading"] })) {
        if (hits.has(id)) hits.get(id).score += score / 2;
      }
    }
    return hits;
  }

  /** The ids of the hits that are worth showing, best first. */
  #rank(hits, subject) {
    const { sections } = this;
    const least = Math.max(LEAST_COVERAGE, bestCoverage(hits) * LEAST_OF_THE_BEST);
    const isNamed = ({ id, terms }) =>
      sections[id].relative?.split(",").some((name) => this.#words(name).every((word) => terms.includes(word)));
    const isAside = ({ id }) => sections[id].relative || sections[id].address.startsWith("book/api");
    const bestOfTheRest = bestCoverage(hits.filter((hit) => !isAside(hit)));

    // A relative comes first if it is named. Otherwise it comes last, like the API, unless it matches much more.
    function tier(hit) {
      if (isNamed(hit)) return 0;
      if (!isAside(hit) || hit.coverage * LEAST_OF_THE_BEST > bestOfTheRest) return 1;
      return sections[hit.id].relative ? 2 : 3;
    }
    const worth = ({ id, score, coverage }) => {
      const { heading, weight = 1 } = sections[id];
      const isHeading = this.#key(heading.replace(QUESTION_WORDS, "")) === this.#key(subject);
      return score * coverage * weight * (isHeading ? WHOLE_HEADING_WEIGHT : 1);
    };
    return hits
      .filter((hit) => hit.coverage >= least || isNamed(hit))
      .map((hit) => ({ id: hit.id, tier: tier(hit), worth: worth(hit) }))
      .sort((one, other) => one.tier - other.tier || other.worth - one.worth)
      .map(({ id }) => id);
  }
}
