// Runs a script of this folder in Pyodide. tools/site/packs.py passes the job as JSON.
import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const { pyodide, script, mounts, options, snapshot } = JSON.parse(process.argv[2]);
const { loadPyodide } = await import(pathToFileURL(`${pyodide}/pyodide.mjs`));
try {
  const python = await loadPyodide({
    ...options,
    _makeSnapshot: Boolean(snapshot),
    _sysExecutable: "python",
    async fsInit(FS) {
      for (const [place, root] of Object.entries(mounts)) {
        FS.mkdirTree(place);
        FS.mount(FS.filesystems.NODEFS, { root }, place);
      }
    },
  });
  python.runPython(readFileSync(new URL(script, import.meta.url), "utf8"));
  if (snapshot) writeFileSync(snapshot, python.makeMemorySnapshot());
} catch (error) {
  console.error(error.message); // Node would print Pyodide's source, which is one long line.
  process.exit(1);
}
