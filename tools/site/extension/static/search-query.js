// Turn a reader's query into Pagefind searches, and merge their results.
import * as pagefind from "../pagefind/pagefind.js";

const STOP_WORDS = new Set(
  `a about an and are as at be but by can could did do does for from get has have how i if in is it
  its just me my of on or should so than that the there this to versus vs was we what whats when
  which why will with would you your define definition explain meaning`.split(/\s+/),
);
// search.py writes these fields. The heading is only displayed: the keywords include it.
const metaWeights = { keywords: 2.5, reference: 0.5, page: 0.3, heading: 0 };
await pagefind.options({ excerptLength: 36, ranking: { metaWeights, termSimilarity: 5, pageLength: 0.4 } });

const splitWords = (text) =>
  (text.toLowerCase().replace(/['’]s\b|['’]/g, "").match(/[\p{L}\p{N}_]+(?:[./]\p{N}+)?/gu) ?? [])
    .filter((word) => !STOP_WORDS.has(word));
// "Cut-offs", "cut off" and "cutoff" have one key.
const makeKey = (words) => words.map((word) => word.replace(/(?<=..)s$/, "")).join("");

const response = await fetch(new URL("../pagefind/headwords.json", import.meta.url));
const headwordByKey = new Map(
  Object.entries(await response.json()).map(([name, headword]) => [makeKey(splitWords(name)), headword]),
);

// Split `words` into the longest phrases that the glossary has, and single words.
function* findPhrases(words) {
  for (let start = 0, end; start < words.length; start = end) {
    end = words.length;
    while (end > start + 1 && !headwordByKey.has(makeKey(words.slice(start, end)))) end--;
    const phrase = words.slice(start, end);
    yield { phrase, headword: headwordByKey.get(makeKey(phrase)) };
  }
}

// Without a match, Pagefind falls back to shorter prefixes of a word, down to one letter.
async function isIndexed(word) {
  const { results } = await pagefind.search(word);
  if (!results.length) return false;
  const { meta, content } = await results[0].data();
  return [content, ...Object.values(meta)].join(" ").toLowerCase().replaceAll("-", "").includes(word.slice(0, 4));
}

async function loadSection(result) {
  const { meta, raw_url, excerpt } = await result.data();
  const [page, anchor] = raw_url.split("/").slice(2);
  const title = [...new Set([meta.heading, meta.page])].join(" · ");
  return { title, url: `book/${page}.html#${anchor}`, excerpt };
}

export async function searchSections(query, maxResults) {
  const queryWords = splitWords(query);
  const phrases = [...findPhrases(queryWords)];
  const words = [], unknownWords = [];
  for (const { phrase, headword } of phrases) {
    for (const word of new Set([...phrase, ...splitWords(headword ?? "")])) {
      if (await isIndexed(word)) words.push(word);
      else if (!headword) unknownWords.push(word);
    }
  }

  // Pagefind requires every word, and a question has words that its answer lacks. So a
  // section's score is the sum of its scores for the whole query and for each word.
  const resultsById = new Map();
  for (const text of [words.join(" "), ...new Set(words)]) {
    for (const result of (await pagefind.search(text)).results) {
      if (resultsById.has(result.id)) resultsById.get(result.id).score += result.score;
      else resultsById.set(result.id, result);
    }
  }

  // If a term is most of the query, its definition and the section that teaches it come first.
  const term = phrases.find(({ phrase }) => 2 * phrase.length > queryWords.length)?.headword;
  const pinnedResults = term ? (await pagefind.search(null, { filters: { term } })).results : [];
  const isPinned = ({ id }) => pinnedResults.some((result) => result.id === id);
  const results = [...resultsById.values()].sort((a, b) => isPinned(b) - isPinned(a) || b.score - a.score);
  const sections = await Promise.all(results.slice(0, maxResults).map(loadSection));
  return { sections, words, unknownWords };
}
