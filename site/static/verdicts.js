// The marker's verdicts: asked for, remembered with the text that they judged, and shown.

import { element, framed } from "./elements.js";
import { ask } from "./runtime.js";
import { note, noted, recall } from "./store.js";

export const SIGNS = { right: "✓", wrong: "✗", unread: "?", unanswered: "○" };
const RUNS = { text: "span", strong: "strong", em: "em", code: "code", maths: "span" };
const EDITION = document.querySelector("[data-edition]")?.dataset.edition;

/** As on the first line of a notebook's answer cell. */
export const keyOf = (id, seed) => (seed === null ? id : `${id} seed=${seed}`);

/** Nothing but spaces and the letters of parts. */
export const isBlank = (text) => !text?.replace(/^[a-z]\)/gm, "").trim();

/** Mark the saved answer, and remember the verdict unless the answer has changed meanwhile. */
export async function check(id, seed, progress) {
  const key = keyOf(id, seed);
  const text = recall("answers", key) ?? "";
  const verdict = await ask("answers.mark", { id, text, seed }, progress);
  if (text !== recall("answers", key)) return;
  note("verdicts", key, JSON.stringify({ ...verdict, text, edition: EDITION }));
}

/**
 * How an answer stands, and the last verdict on it. `state` is "blank", "unchecked", "damaged",
 * "changed" (since that verdict), "earlier" (marked by another edition) or "marked".
 */
export function standing(key) {
  const text = recall("answers", key);
  const stored = noted("verdicts", key);
  if (isBlank(text)) return { state: "blank" };
  if (stored === null) return { state: "unchecked" };
  const verdict = readVerdict(stored);
  if (!verdict) return { state: "damaged" };
  if (verdict.text !== text) return { state: "changed", verdict };
  return { state: verdict.edition === EDITION ? "marked" : "earlier", verdict };
}

function readVerdict(stored) {
  const hasStatus = ({ status }) => Object.hasOwn(SIGNS, status);
  const isRun = ([kind, text]) => Object.hasOwn(RUNS, kind) && typeof text === "string";
  const isPart = (part) => hasStatus(part) && typeof part.label === "string" && part.says.every(isRun);
  try {
    const verdict = JSON.parse(stored);
    return hasStatus(verdict) && verdict.parts.every(isPart) ? verdict : null;
  } catch {
    return null;
  }
}

/** A frame for each part, with its mathematics ready for `typeset`. */
export function framesOf(verdict) {
  return verdict.parts.map(({ status, label, says }) => {
    const sign = element("span", "verdict-sign", SIGNS[status]);
    sign.ariaHidden = "true";
    const runs = says.map(([kind, text]) => element(RUNS[kind], kind === "maths" && "tex", text));
    return framed(status, sign, label && element("strong", "", `${label}) `), ...runs);
  });
}
