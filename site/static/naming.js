// Which section defines what a reader asked for? tools/site/search.py lists the names of ideas.

const SMALL = new Set("a an the of for in to is and what".split(" "));
// One reader's theorem is another's rule, so these count for little.
const KINDS = new Set(stems("rule law theorem formula distribution inequality method problem paradox diagram"));
// What other books call things, where this one uses other words.
const OUR_WORDS = [
  [/\bexpected value\b/, "expectation"],
  [/\bpmf\b|\bprobability mass( function)?/, "mass function"],
  [/\bpdf\b|\bprobability density( function)?/, "density"],
  [/\bcdf\b|\bcumulative distribution( function)?/, "distribution function"],
  [/\bn choose [kr]\b|\bbinomial coefficient/, "combination"],
  [/\bmutually exclusive\b/, "disjoint"],
  [/\bgaussian\b/, "normal"],
  [/\bmonty hall( problem)?/, "host opens a door"],
];
const COST = { otherKind: 2, unfinished: 1.5, initials: 1, extraWord: 1, extraKind: 0.4, heading: 0.1, most: 3.5 };

function stem(word) {
  const singular = word.replace(/iz/, "is").replace(/ies$/, "y");
  return singular.replace(/(?<=\w{3})(ness|ences?|ents?|ing|ed|es|e|(?<!s)s)$/, "");
}

export function stems(text) {
  const plain = text.toLowerCase().normalize("NFD").replace(/\p{M}|['’]s\b/gu, "");
  return (plain.match(/[\p{L}\d]+/gu) ?? []).filter((word) => !SMALL.has(word)).map(stem);
}

export const inOurWords = (query) => OUR_WORDS.reduce((text, pair) => text.replace(...pair), query.toLowerCase());

/** How far a name is from the words asked: 0 if they are the same. */
function distance(asked, name) {
  const words = stems(name);
  if (words.length > 2 && words.map((word) => word[0]).join("") === asked.join(" ")) return COST.initials;
  const left = new Set(words);
  let cost = 0;
  for (const word of asked) {
    if (left.delete(word)) continue;
    const longer = word.length > 2 && [...left].find((other) => other.startsWith(word));
    if (left.delete(longer)) cost += COST.unfinished;
    else cost += KINDS.has(word) ? COST.otherKind : Infinity;
  }
  // The book's "problem" is not extra if it stands for the reader's "paradox".
  const extraKind = asked.some((word) => KINDS.has(word) && !words.includes(word)) ? 0 : COST.extraKind;
  for (const word of left) cost += KINDS.has(word) ? extraKind : COST.extraWord;
  return words.some((word) => !left.has(word)) ? cost : Infinity;
}

/** The sections that name the query, each with an excerpt: the nearest first, then the earliest. */
export function defining(query, sections) {
  const asked = stems(query);
  return sections
    .flatMap((section) => [
      ...Object.entries(section.terms).map(([term, text]) => ({ section, text, cost: distance(asked, term) })),
      ...section.topics.map((topic) => ({ section, text: section.opening, cost: distance(asked, topic) + COST.heading })),
    ])
    .filter(({ cost }) => cost <= COST.most)
    .sort((one, other) => one.cost - other.cost);
}
