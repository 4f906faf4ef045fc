// How search reads a text: as terms, and as a name to look up whole.

const WORD = /(?<![\d-])([1-6]) ?[-–—:|] ?([1-6])(?![\d-])|(\p{sc=Han}+)|((?:(?!\p{sc=Han})[\p{L}\p{M}])+[1-6]?|\d+)/gu;
const TONE = /\p{M}|(?<=\p{L})[1-6]$/gu;
const SMALL_WORDS = `
  a about an and any are at be called can could did do does for from get happens has have how i if in
  is it its just me mean meaning means my of on only or our should some that the there this to us vs was we what whats
  when where which who why will with would you`;
const CHINESE_SMALL_WORDS =
  "[怎點点][樣样麼么解]|[點点](?![數数])|如何|[甚什][麼么]|意思|可不可以|可以|[幾几]多?|多少|[邊边][個个隻只張张]?|[是係咩乜嘢嗎吗呢的嘅啲呀啊我誰谁哪]";
/** Words that make a question, and do not say what it is about. */
export const QUESTION_WORDS = new RegExp(
  `\\b(${SMALL_WORDS.trim().split(/\s+/).join("|")})\\b|${CHINESE_SMALL_WORDS}`,
  "gi",
);

const withoutTones = (word) => word.normalize("NFKD").replace(TONE, "").toLowerCase();
// Scoring is score and winning is win, but ruling is not rule.
const stem = (word) =>
  word
    .replace(/(?<=..[^s])s$/, "")
    .replace(/(?<=.{4})(ing|ed|e)$/, "")
    .replace(/([gnpt])\1$/, "$1");

/** A learner's word, and the book's. Both are read as the second. */
const SYNONYMS = new Map(
  `1 one, 2 two, 3 three, 4 four, 5 five, 6 six, 7 seven, 8 eight, anticlockwise clockwise, biggest highest,
  dealer banker, domino tile, dot pip, goes go, led lead, lost lose, paid pay, skip pass, spot pip, strongest highest,
  won win, cannot not, cant not, didnt not, doesnt not, dont not, isnt not, wont not`
    .split(/,\s+/)
    .map((pair) => pair.split(" ").map(stem)),
);

/** Returns a text's terms, each with its place. A tile is the same either way up, and a character in either script. */
export function termsOf(text, simplified) {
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
    const root = word && stem(withoutTones(word));
    if (word) terms.push({ term: SYNONYMS.get(root) ?? root, index, end });
    const syllable = word && withoutTones(word) !== word.toLowerCase() && { term: withoutTones(word), index, end };
    if (syllable && previousSyllable?.end + 1 >= index) {
      terms.push({ term: stem(previousSyllable.term + syllable.term), index: previousSyllable.index, end });
    }
    previousSyllable = syllable || null;
  }
  return terms;
}

/** Returns a name without what typing varies: case, spaces, marks, tones, script, a plural, or 牌 after it. */
export function nameKey(name, simplified) {
  const letters = name
    .normalize("NFKD")
    .replace(/(?<=[a-z])[1-6]|[^\p{L}\d]/giu, "")
    .toLowerCase();
  return stem([...letters].map((letter) => simplified[letter] ?? letter).join("")).replace(/(?<=.)牌$/, "");
}
