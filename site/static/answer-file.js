// All that a reader typed, as a file. It holds no verdicts: they are worked out again on loading.

import { everything, keep, recall } from "./store.js";
import { isBlank } from "./verdicts.js";

const FORMAT = "hit-or-miss-answers";
const VERSION = 1;
const MOST_MEGABYTES = 20;
const MOST_ENTRIES = 10_000;

export function save() {
  const typed = Object.create(null);
  for (const [section, key, text] of everything()) {
    (typed[section] ??= Object.create(null))[key] = text;
  }
  const json = JSON.stringify({ format: FORMAT, version: VERSION, typed }, null, 2);
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([json, "\n"], { type: "application/json" }));
  link.download = `${FORMAT}.json`;
  link.click();
  return link.download;
}

/** [section, key, text] for each thing in the file. Throws the cause if any of it is amiss. */
export async function read(file) {
  if (file.size > MOST_MEGABYTES * 1e6) {
    throw new Error(`It is over ${MOST_MEGABYTES} MB, which is too large for a file of answers.`);
  }
  const saved = parse(await file.arrayBuffer());
  if (saved?.format !== FORMAT) throw new Error("It is not a file of answers from this site.");
  if (!Number.isInteger(saved.version) || saved.version < 1) {
    throw new Error("It is damaged: it has no format version.");
  }
  if (saved.version > VERSION) {
    throw new Error(
      `It is from a newer edition, in format version ${saved.version}, and this page reads ` +
        `version ${VERSION}. Reload the page, or use the site that saved it.`,
    );
  }
  const entries = membersOf(saved.typed).flatMap(([section, texts]) =>
    membersOf(texts).map(([key, text]) => [section, key, text]),
  );
  if (entries.length > MOST_ENTRIES) {
    throw new Error(`It has over ${MOST_ENTRIES.toLocaleString("en")} answers, which is too many.`);
  }
  return entries.map(([section, key, text]) => {
    if (!/^[\w-]+$/.test(section) || typeof text !== "string") {
      throw new Error(`It is damaged, at "${`${section}: ${key}`.slice(0, 60)}".`);
    }
    return [section, key, text.replace(/\r\n?/g, "\n")];
  });
}

function parse(bytes) {
  try {
    return JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
  } catch {
    if (!bytes.byteLength) throw new Error("It is empty.");
    if (!new TextDecoder().decode(bytes).includes(FORMAT)) return null;
    throw new Error("It is damaged: it has been cut short, or changed since it was saved.");
  }
}

function membersOf(value) {
  if (value && typeof value === "object" && !Array.isArray(value)) return Object.entries(value);
  throw new Error("It is damaged: its answers are missing, or are not listed by name.");
}

/** Keep what is new. What differs from the browser's own is left for the reader to settle. */
export function merge(entries) {
  const outcome = { added: [], same: [], different: [] };
  for (const entry of entries) {
    const [section, key, text] = entry;
    const own = recall(section, key);
    if (isBlank(text)) continue;
    if (isBlank(own)) keep(section, key, text);
    outcome[isBlank(own) ? "added" : own.trim() === text.trim() ? "same" : "different"].push(entry);
  }
  return outcome;
}
