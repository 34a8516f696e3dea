// Runs probmath for runtime.js. tools/site/runtime.py makes the files that this fetches.

const SIGALRM = 14;
// Steps differ in cost. A tick of probmath's work limit is usually about five times the work that
// native Python does in one, and a fifth of it in the tightest loops.
const POLLS_PER_TICK = 8000;
const EMPTY_ZIP = Uint8Array.of(80, 75, 5, 6, ...Array(18).fill(0));

const download = self.fetch.bind(self);
let manifest, pyodide, python;

class Failure extends Error {
  constructor(kind, cause) {
    super(kind, { cause });
  }
}

self.onmessage = async ({ data }) => {
  if (data.manifest) return (manifest = data.manifest);
  try {
    if (!python) await start().catch(failAs("load"));
    postMessage(data.name ? await call(data) : {});
  } catch (error) {
    // Pyodide does not survive an exception of JavaScript's, such as running out of stack.
    const isDeep = /call stack|too much recursion/i.test(error.message);
    const kind = error instanceof Failure ? error.message : isDeep ? "deep" : "bug";
    postMessage({ error: { kind, details: String(error.cause ?? error) }, broken: true });
  }
};

const failAs = (kind) => (error) => {
  throw error instanceof Failure ? error : new Failure(kind, error);
};

async function call({ name, args }) {
  for (;;) {
    postMessage({ working: true });
    const reply = JSON.parse(python.call(name, args));
    if (!reply.wants) return reply;
    if (!manifest.later[reply.wants]) return { error: { kind: "lacking" } };
    await add(reply.wants).catch(failAs("load"));
  }
}

async function start() {
  const { engine, memory, book } = manifest.start;
  const fetched = fetchPacks([engine, memory, book], "Loading the checker");
  [pyodide] = await Promise.all([wake(...fetched), ...fetched]);
  install(await fetched[2]);
  python = pyodide.pyimport("probmath.live.worker");
  python.start();
  sayWhatIsLacking();
  // Python looks in this buffer for a signal after each so many steps.
  let polls = 0;
  pyodide.setInterruptBuffer({
    get 0() {
      return ++polls % POLLS_PER_TICK ? 0 : SIGALRM;
    },
    set 0(_) {},
  });
}

async function wake(engine, memory) {
  const files = await engine;
  const script = (name) =>
    import(URL.createObjectURL(new Blob([files.get(name)], { type: "text/javascript" })));
  const wasm = files.get("pyodide.asm.wasm");
  // Pyodide would wait for ever.
  if (!WebAssembly.validate(wasm)) throw new Failure("old");
  const [loader, module] = await Promise.all(["pyodide.mjs", "pyodide.asm.mjs"].map(script));
  // Pyodide fetches two files itself, and cannot be handed them. The second is in the memory.
  self.fetch = async (url) =>
    String(url).endsWith(".wasm")
      ? new Response(wasm, { headers: { "Content-Type": "application/wasm" } })
      : new Response(EMPTY_ZIP);
  const snapshot = (await memory).get("memory").slice(); // a copy, which starts on a word
  return loader.loadPyodide({
    indexURL: new URL(".", location).href,
    lockFileContents: { info: manifest.target, packages: {} },
    async createPyodideModule(settings) {
      const created = await module.default(settings);
      created._emscripten_resize_heap(snapshot.length); // Pyodide does not make room itself.
      keepTrampoline(created, new Uint32Array(snapshot.buffer));
      return created;
    },
    _loadSnapshot: snapshot,
  });
}

/** Python notes in its memory how this engine calls C fastest. The snapshot has Node's note. */
function keepTrampoline({ HEAPU32, __PyRuntime, __PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET }, snapshot) {
  const address = __PyRuntime + HEAPU32[__PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET / 4];
  const headerBytes = snapshot[1];
  snapshot[(headerBytes + address) / 4] = HEAPU32[address / 4];
}

async function add(wanted) {
  const names = [wanted, ...manifest.later[wanted].needs].filter((name) => manifest.later[name]);
  const packs = names.map((name) => manifest.later[name]);
  (await Promise.all(fetchPacks(packs, "Loading more of the checker"))).forEach(install);
  for (const name of names) delete manifest.later[name];
  sayWhatIsLacking();
}

function sayWhatIsLacking() {
  const homes = Object.entries(manifest.later).flatMap(([name, { modules }]) =>
    modules.map((module) => [module, name]),
  );
  python.lack(JSON.stringify({ scipy: "scipy", ...Object.fromEntries(homes) }));
}

function install(files) {
  for (const [path, content] of files) {
    pyodide.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    pyodide.FS.writeFile(path, content, { canOwn: true });
  }
}

/** A promise of each pack's files. gzip's checksum refuses one that is cut short or damaged. */
function fetchPacks(packs, words) {
  const total = packs.reduce((sum, pack) => sum + pack.bytes, 0);
  const text = `${words} (${(total / 1e6).toFixed(1)} MB)…`;
  let arrived = 0;
  postMessage({ loading: { text, fraction: 0 } });
  const transform = (chunk, onward) => {
    arrived += chunk.length;
    postMessage({ loading: { text, fraction: arrived / total } });
    onward.enqueue(chunk);
  };
  return packs.map(async ({ file }) => {
    // A name stands for one content, so a kept copy is never stale.
    const response = await download(file);
    if (!response.ok) throw new Error(`${file}: ${response.status}`);
    const stream = response.body
      .pipeThrough(new TransformStream({ transform }))
      .pipeThrough(new DecompressionStream("gzip"));
    return unpack(new Uint8Array(await new Response(stream).arrayBuffer()));
  });
}

function unpack(bytes) {
  let end = bytes.indexOf(10) + 1;
  const index = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
  return new Map(index.map(([path, size]) => [path, bytes.subarray(end, (end += size))]));
}
