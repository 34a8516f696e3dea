// Calls probmath, which runs in one worker. Nothing is fetched until `ask` or `warm` is called.

const FOLDER = new URL("../runtime/", import.meta.url);
const WORK_SECONDS = 30;
const SILENT_SECONDS = 60; // of loading, with no byte arriving
const QUIET_MILLISECONDS = 400; // work that is over sooner shows no sign

const MESSAGES = {
  load: "The checker could not be loaded. Check your connection, and try again.",
  old: "The checker could not be loaded: this browser is too old for it, or has WebAssembly turned off.",
  timeout: "That took too long, so it was stopped without a verdict. Try a simpler form, or smaller steps.",
  deep: "That is nested too deeply for a browser, so it has no verdict. Try a simpler form.",
  lacking: "That needs a library that cannot run in a browser. It works in the notebooks.",
  bug: "Something went wrong in the checker, so there is no verdict. The fault is ours, not yours.",
};
const KINDS = { old: "load", lacking: "load", deep: "input" };

let worker = null;
let queue = Promise.resolve();
let sign = null; // what the worker is busy with: { text, fraction }
const waiting = new Set(); // a status element, in an object of its own for each call

/**
 * Resolves with the result of probmath.live's function `name`, and shows progress in `status`.
 * Rejects with an Error for the reader, whose `kind` is "load", "timeout", "input" or "bug".
 */
export function ask(name, args = {}, status = null, { seconds = WORK_SECONDS } = {}) {
  const call = { status, element: null };
  const request = { name, args: JSON.stringify(args) };
  if (status) {
    if (!status.matches("[role], [aria-live], output")) status.setAttribute("role", "status");
    waiting.add(call);
    show(sign);
  }
  return enqueue(request, seconds).finally(() => {
    waiting.delete(call);
    call.element?.remove();
  });
}

/** Starts loading. If that fails, the next `ask` tries again and reports it. */
export function warm() {
  if (!worker) enqueue({}, WORK_SECONDS).catch(() => {});
}

function enqueue(request, seconds) {
  const outcome = queue.then(() => run(request, seconds)).finally(() => (sign = null));
  queue = outcome.catch(() => {});
  return outcome;
}

async function run(request, seconds) {
  if (!worker) {
    show({ text: "Loading the checker…" });
    worker = await startWorker();
  }
  let limit, quiet;
  const reply = await new Promise((resolve) => {
    const allow = (time, kind) => {
      clearTimeout(limit);
      clearTimeout(quiet);
      limit = setTimeout(resolve, 1000 * time, { error: { kind }, broken: true });
    };
    worker.onerror = () => resolve({ error: { kind: "load" }, broken: true });
    worker.onmessage = ({ data }) => {
      if (data.loading) {
        allow(SILENT_SECONDS, "load");
        show(data.loading);
      } else if (data.working) {
        allow(seconds, "timeout");
        quiet = setTimeout(show, QUIET_MILLISECONDS, { text: "Working…" });
      } else resolve(data);
    };
    allow(SILENT_SECONDS, "load");
    worker.postMessage(request);
  });
  clearTimeout(limit);
  clearTimeout(quiet);
  if (reply.broken) {
    worker.terminate();
    worker = null;
  }
  if (reply.error) throw failure(reply.error);
  return reply.value;
}

async function startWorker() {
  if (!globalThis.WebAssembly || !globalThis.DecompressionStream) throw failure({ kind: "old" });
  try {
    // The manifest alone keeps its name from one edition to the next.
    const options = { cache: "no-cache", signal: AbortSignal.timeout(1000 * SILENT_SECONDS) };
    const manifest = await (await fetch(new URL("manifest.json", FOLDER), options)).json();
    const started = new Worker(new URL(manifest.worker, FOLDER), { type: "module" });
    started.postMessage({ manifest });
    return started;
  } catch (error) {
    throw failure({ kind: "load", details: error });
  }
}

function failure({ kind, message = MESSAGES[kind], details }) {
  if (details) console.warn(details);
  return Object.assign(new Error(message), { kind: KINDS[kind] ?? kind });
}

/** The words change seldom, since a screen reader says them each time. The bar moves in silence. */
function show(latest) {
  sign = latest;
  if (!sign) return;
  for (const call of waiting) {
    if (!call.element) {
      call.element = Object.assign(document.createElement("span"), { className: "runtime-sign" });
      call.element.append(document.createElement("progress"), document.createElement("span"));
      call.element.firstChild.setAttribute("aria-hidden", "true");
      call.status.replaceChildren(call.element);
    }
    const [bar, words] = call.element.children;
    if (words.textContent !== sign.text) words.textContent = sign.text;
    if (sign.fraction < 1) bar.value = sign.fraction;
    else bar.removeAttribute("value");
  }
}
