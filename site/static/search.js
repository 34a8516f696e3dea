// The search page: sections that define the query, and then those in which Pagefind finds it.
import { defining, inOurWords, stems } from "./naming.js";

const FOLDER = new URL("../_search/", import.meta.url);
const MOST_DEFINING = 4;
const AT_A_TIME = 10;

const box = document.querySelector("#search input");
const [status, list, more] = ["status", "results", "more"].map((id) => document.getElementById(`search-${id}`));

let index;
async function load() {
  const [pagefind, listed] = await Promise.all([import(`${FOLDER}pagefind.js`), fetch(`${FOLDER}sections.json`)]);
  // A short section is no better an answer than a long one.
  await pagefind.options({ excerptLength: 32, ranking: { pageLength: 0.3 } });
  return { pagefind, sections: await listed.json() };
}

function isAsked(word, query) {
  return stems(word).some((one) => stems(query).some((asked) => one.startsWith(asked.slice(0, 5))));
}

/** Yields each section once, with its excerpt. */
async function* results(query) {
  const { pagefind, sections } = await (index ??= load());
  const seen = new Set();
  const isNew = (section) => !seen.has(section) && seen.add(section);
  for (const found of defining(query, sections)) {
    if (seen.size < MOST_DEFINING && isNew(found.section)) yield found;
  }
  // What has no name in bold, such as a move or a game, is explained where it is first met.
  const earliest = seen.size ? [] : (await pagefind.search(query, { sort: { place: "asc" } })).results.slice(0, 1);
  let misses = 0;
  for (const result of [...earliest, ...(await pagefind.search(query)).results]) {
    const { raw_url, excerpt } = await result.data();
    const section = sections[raw_url.match(/\d+/)];
    const text = new DOMParser().parseFromString(excerpt, "text/html").body.textContent;
    // For a word that the book lacks, Pagefind offers any that starts with the same letter.
    if (!isAsked(`${section.heading} ${text}`, query)) {
      if (++misses > AT_A_TIME) return;
    } else if (isNew(section)) yield { section, text: withDots(text) };
  }
}

function withDots(text) {
  return text.replace(/^(?!\p{Lu})/u, "… ").replace(/(?<![.?!])$/, " …");
}

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function item({ section, text }, query) {
  const words = text.split(/([\p{L}\d]+)/u).map((word) => (isAsked(word, query) ? element("mark", {}, word) : word));
  const page = section.page === section.heading ? [] : [element("small", {}, section.page)];
  return element("li", {}, ...page, element("a", { href: section.address }, section.heading), element("p", {}, ...words));
}

let current;

async function show(search) {
  const items = [];
  let next;
  try {
    while (items.length < AT_A_TIME && !(next = await search.results.next()).done) items.push(item(next.value, search.query));
  } catch {
    index = undefined;
    status.textContent = "The search could not load. Check your connection, and try again.";
    return;
  }
  if (search !== current) return;
  if (!search.shown) list.replaceChildren();
  list.append(...items);
  if (search.shown) items[0]?.querySelector("a").focus();
  search.shown = true;
  more.hidden = next.done;
  status.textContent = `${list.children.length ? "Sections" : "Nothing found"} for “${search.query}”`;
}

function start() {
  const query = box.value.trim();
  history.replaceState(null, "", query ? `?${new URLSearchParams({ q: query })}` : location.pathname);
  current = { query, results: results(inOurWords(query)) };
  status.textContent = query && "Searching…";
  more.hidden = true;
  if (query) show(current);
  else list.replaceChildren();
}

let timer;
box.addEventListener("input", () => {
  clearTimeout(timer);
  timer = setTimeout(start, 200);
});
box.form.addEventListener("submit", (event) => {
  event.preventDefault();
  clearTimeout(timer);
  start();
});
more.addEventListener("click", () => show(current));
box.value = new URLSearchParams(location.search).get("q") ?? "";
if (!box.value) box.focus();
start();
