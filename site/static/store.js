// What stays in the reader's browser. Each thing has an entry of its own, so that two tabs never
// write over each other's work. What was typed is stored as it is, with no format to go wrong.

// Every site of one GitHub account shares one storage.
const SITE = `hit-or-miss ${new URL("..", import.meta.url).pathname} `;
const TYPED = `${SITE}typed/`;
const NOTED = `${SITE}noted/`;

const unsaved = new Map(); // what the browser refused, which lasts until the page is left
const watchers = [];
let refusal = null;

function read(name) {
  if (unsaved.has(name)) return unsaved.get(name);
  try {
    return localStorage.getItem(name);
  } catch {
    return null;
  }
}

function write(name, value) {
  try {
    if (value === null) localStorage.removeItem(name);
    else localStorage.setItem(name, value);
    unsaved.delete(name);
  } catch (error) {
    unsaved.set(name, value);
    refusal = error.name === "QuotaExceededError" ? "full" : "blocked";
  }
  changed();
}

let isTelling = false;

function changed() {
  if (isTelling) return;
  isTelling = true;
  queueMicrotask(() => {
    isTelling = false;
    for (const watcher of watchers) watcher();
  });
}

/** The text that was kept, or null. */
export const recall = (section, key) => read(`${TYPED}${section}/${key}`);

/** Keep text that the reader typed. It goes into the saved file. Null removes it. */
export const keep = (section, key, text) => write(`${TYPED}${section}/${key}`, text);

/** The same for what the page can work out again, which stays out of the saved file. */
export const noted = (section, key) => read(`${NOTED}${section}/${key}`);
export const note = (section, key, text) => write(`${NOTED}${section}/${key}`, text);

/** [section, key, text] for all that was typed, whether or not this edition has a use for it. */
export function everything() {
  const names = new Set(unsaved.keys());
  try {
    for (const name of Object.keys(localStorage)) names.add(name);
  } catch {
    // Blocked, so all that there is is in `unsaved`.
  }
  return [...names]
    .filter((name) => name.startsWith(TYPED) && read(name) !== null)
    .sort()
    .map((name) => {
      const [section, ...key] = name.slice(TYPED.length).split("/");
      return [section, key.join("/"), read(name)];
    });
}

/** "full" or "blocked" while something is not stored, and otherwise null. */
export const trouble = () => (unsaved.size ? refusal : null);

/** Call `watcher` after any change: in this tab, in another, or by loading a file. */
export const watch = (watcher) => watchers.push(watcher);

addEventListener("storage", changed);
addEventListener("pageshow", changed); // A page that the Back button wakes has heard nothing.
