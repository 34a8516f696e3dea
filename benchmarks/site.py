"""How long a reader of the site waits for a verdict, and what is fetched. Needs Chromium.

It builds the site first, unless given --as-built. Times are by the clock, over the loopback, and
the two sides of each comparison take turns.
"""

import json
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from threading import Thread

from playwright.sync_api import Page, Playwright, sync_playwright

from probmath import exercise
from probmath.live.answers import mark
from tests.browser.typed import calls
from tools.npm import package

ROOT = Path(__file__).resolve().parents[1]
SITE = ROOT / "build" / "site"
# A page, and an exercise on it.
FIRST = {
    "First verdict": ("03-flinch", "flinch-rate"),
    "First verdict, on a proof that needs z3": ("01-one-roll", "straight-from-the-axioms"),
}
REPEATS = 5

BARE = """async (pyodide) => {
    const source = `import { loadPyodide } from "${pyodide}pyodide.mjs";
        await loadPyodide({ indexURL: "${pyodide}" });
        postMessage("");`;
    const start = performance.now();
    const script = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
    await new Promise((done) => (new Worker(script, { type: "module" }).onmessage = done));
    return (performance.now() - start) / 1000;
}"""
# The box never has the focus, which would start the loading early.
CHECK = """async (root, text) => {
    const [box, verdict] = ["textarea", ".verdict"].map((name) => root.querySelector(name));
    box.value = text;
    box.dispatchEvent(new Event("input"));
    const start = performance.now();
    root.querySelector(".check").click();
    while (!verdict.textContent) await new Promise((done) => setTimeout(done, 10));
    if (verdict.dataset.status !== "right") throw new Error(verdict.textContent);
    return (performance.now() - start) / 1000;
}"""
ASK = """async (call) => {
    const { ask } = await import("./_static/runtime.js");
    const start = performance.now();
    await ask("answers.mark", call);
    return (performance.now() - start) / 1000;
}"""

sent: dict[Path, int] = {}


class CountingHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass

    def copyfile(self, source, output) -> None:
        sent[Path(source.name)] = Path(source.name).stat().st_size
        super().copyfile(source, output)


def sent_from(folder: Path) -> int:
    return sum(size for file, size in dict(sent).items() if file.is_relative_to(folder))


@contextmanager
def new_reader(playwright: Playwright, home: str, chapter: str = "03-flinch") -> Iterator[Page]:
    """In a browser of its own, so that no file and no compiled code is in a cache."""
    sent.clear()
    with playwright.chromium.launch(executable_path=shutil.which("chromium")) as browser:
        page = browser.new_page()
        page.set_default_timeout(0)
        page.goto(f"{home}build/site/{chapter}.html", wait_until="networkidle")
        page.wait_for_selector(".check:enabled", state="attached")
        yield page


def first_verdict(page: Page, id: str) -> float:
    box = page.locator(f"[data-exercise={id}]")
    return box.evaluate(CHECK, exercise(id).problem.model_answer)


def native_verdict(call: dict) -> float:
    start = time.perf_counter()
    mark(**call)
    return time.perf_counter() - start


def compare(work: str, ours: list[float], peer: str, theirs: list[float], most: int) -> bool:
    ratio = median(ours) / median(theirs)
    shown = [f"{s:.2g} s" if s >= 1 else f"{1000 * s:.3g} ms" for s in map(median, (ours, theirs))]
    verdict = f"{most}×, {'met' if ratio <= most else 'MISSED'}"
    print(f"| {work} | {shown[0]} | {peer} {shown[1]} | {ratio:.2g}× | {verdict} |", flush=True)
    return ratio <= most


def measure(playwright: Playwright, home: str) -> bool:
    pyodide = f"{home}{package('pyodide').relative_to(ROOT).as_posix()}/"
    bare, firsts, fetched = [], {work: [] for work in FIRST}, {}
    for _ in range(REPEATS):
        with new_reader(playwright, home) as page:
            bare.append(page.evaluate(BARE, pyodide))
            fetched["Opening chapter 3"] = sent_from(SITE)
            fetched["Bare Pyodide, for comparison"] = sent_from(package("pyodide"))
        for work, (chapter, id) in FIRST.items():
            with new_reader(playwright, home, chapter) as page:
                assert not sent_from(SITE / "runtime")
                firsts[work].append(first_verdict(page, id))
                assert any(file.name.startswith("z3") for file in sent) == ("z3" in work)
                fetched[work] = sent_from(SITE / "runtime")
    print("| Work | The site | Peer | Ratio | Target |\n|---|--:|--:|--:|--:|")
    met = [compare(work, firsts[work], "bare Pyodide starts in", bare, 2) for work in FIRST]

    # Native Python has a new process, since this one has already seen every exercise.
    fresh = ProcessPoolExecutor(1, get_context("spawn"))
    with new_reader(playwright, home) as page, fresh as native:
        times = [
            (page.evaluate(ASK, call), native.submit(native_verdict, call).result())
            for call in calls(every=10)
        ]
    ours, theirs = map(list, zip(*times[1:], strict=True))
    met.append(compare(f"Median of {len(ours)} later verdicts", ours, "native Python", theirs, 3))

    later = json.loads((SITE / "runtime" / "manifest.json").read_bytes())["later"]
    fetched |= {f"{name}, when imported": pack["bytes"] for name, pack in later.items()}
    print("\n| Fetched for | MB |\n|---|--:|")
    print("\n".join(f"| {what} | {size / 1e6:.2f} |" for what, size in fetched.items()))
    return all(met)


def main() -> int:
    if "--as-built" not in sys.argv:
        subprocess.run([sys.executable, "-m", "tools.site"], cwd=ROOT, check=True)
    handler = partial(CountingHandler, directory=ROOT)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server, sync_playwright() as playwright:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            return int(not measure(playwright, f"http://127.0.0.1:{server.server_port}/"))
        finally:
            server.shutdown()


if __name__ == "__main__":
    sys.exit(main())
