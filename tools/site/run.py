"""Run each notebook once, and let extensions draw from the objects that its cells show.

A stored notebook holds one PNG of a picture. Any other drawing of it needs the live object.
"""

import ast
import hashlib
import json
import os
import re
import shutil
import tempfile
from collections.abc import Callable, Collection, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import chdir, redirect_stdout
from dataclasses import dataclass
from importlib.metadata import version
from inspect import getfile
from io import StringIO
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import nbformat
from IPython.core.interactiveshell import InteractiveShell
from nbformat import NotebookNode
from sphinx.application import Sphinx
from sphinx.errors import ExtensionError
from traitlets.config import Config

from probmath.course.manifest import BOOK

ROOT = Path(__file__).resolve().parents[2]
CACHE = ROOT / "build" / "cache" / "drawn"
FOLDER = "_figures"
_RESULTS = "results.json"
# A change to the mathematics that moves a picture also changes its stored description.
_DRAWING_CODE = ["probmath/display/*.py", "probmath/games/**/*.py", "tools/site/run.py"]
_SLOW_IMPORTS = ["probmath.display.distributions", "probmath.display.explorer"]


@dataclass(frozen=True)
class Drawer:
    """`draw(thing, folder)` is called for each thing of this `kind` that a cell shows.

    It is a module's own function, and runs in another process, straight after the cell. It
    returns anything that JSON holds, and the files that it writes are served from `FOLDER`.
    `reads` names the files, besides its module, whose change must cause a new drawing.
    `stored_as` is the type of output that such a thing leaves in a notebook.
    """

    kind: type
    draw: Callable[[Any, Path], Any]
    reads: tuple[str, ...] = ()
    stored_as: str = "image/png"

    def folder(self, cells: list[NotebookNode]) -> Path:
        files = [path for name in (*_DRAWING_CODE, *self.reads) for path in sorted(ROOT.glob(name))]
        code = [path.read_text("utf-8") for path in (*files, Path(getfile(self.draw)))]
        book = [(cell.id, cell.source, _described(cell, [self])) for cell in cells]
        key = json.dumps([self.draw.__name__, version("matplotlib"), code, book])
        return CACHE / hashlib.sha256(key.encode()).hexdigest()[:20]


_drawers: list[Drawer] = []
_folders: dict[tuple[Drawer, str], Path] = {}


def register(app: Sphinx, drawer: Drawer) -> None:
    """Call this from an extension's `setup`."""
    app.setup_extension(__name__)
    _drawers.append(drawer)


def drawn(drawer: Drawer, page: str) -> dict[str, list[Any]]:
    """What the drawer returned, by cell id. It is ready by the time of `notebook-read`."""
    folder = _folders.get((drawer, page))
    return json.loads((folder / _RESULTS).read_text("utf-8")) if folder else {}


def needed_cells(page: str, drawers: Collection[Drawer]) -> list[NotebookNode]:
    """The code up to the last thing to draw, less the answers and the proofs that nothing uses."""
    notebook = nbformat.read(BOOK / f"{page}.ipynb", as_version=4)
    cells = [c for c in notebook.cells if c.cell_type == "code" and not c.source.startswith("%%")]
    while cells and not _described(cells[-1], drawers):
        cells.pop()

    def is_needed(cell: NotebookNode) -> bool:
        is_proof = any("text/latex" in output.get("data", {}) for output in cell.outputs)
        if _described(cell, drawers) or not is_proof:
            return True
        others = " ".join(other.source for other in cells if other is not cell)
        return not _bound_names(cell.source).isdisjoint(re.findall(r"\w+", others))

    return [cell for cell in cells if is_needed(cell)]


def shown(cells: list[NotebookNode]) -> Iterator[tuple[NotebookNode, object]]:
    """Run the cells in this process, and yield each object shown before the next cell runs."""
    shell = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))
    things: list[object] = []

    def keep(thing: object, **_: object) -> tuple[dict[str, Any], dict[str, Any]]:
        things.append(thing)
        return {}, {}

    shell.display_formatter.format = keep
    for cell in cells:
        with chdir(BOOK), redirect_stdout(StringIO()):
            shell.run_cell(cell.source).raise_error()
        yield from ((cell, thing) for thing in list(things))
        things.clear()


def draw_page(page: str, folders: dict[Drawer, Path]) -> None:
    CACHE.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
        drafts = {drawer: Path(tempfile.mkdtemp(dir=scratch)) for drawer in folders}
        results: dict[Drawer, dict[str, list[Any]]] = {drawer: {} for drawer in folders}
        for cell, thing in shown(needed_cells(page, folders)):
            for drawer in (drawer for drawer in folders if isinstance(thing, drawer.kind)):
                if (stored := _described(cell, [drawer])) and repr(thing) not in stored:
                    raise ExtensionError(f"{page} stores another result than it gives: {thing}")
                results[drawer].setdefault(cell.id, []).append(drawer.draw(thing, drafts[drawer]))
        for drawer, folder in folders.items():
            (drafts[drawer] / _RESULTS).write_text(json.dumps(results[drawer]), "utf-8")
            if not folder.exists():  # another build may share the cache
                drafts[drawer].rename(folder)


def draw_pages(app: Sphinx, _env: object, pages: list[str]) -> None:
    missing: dict[str, dict[Drawer, Path]] = {}
    for page in pages:
        for drawer in _drawers if (BOOK / f"{page}.ipynb").exists() else ():
            if cells := needed_cells(page, [drawer]):
                _folders[drawer, page] = folder = drawer.folder(cells)
                if not folder.exists():
                    missing.setdefault(page, {})[drawer] = folder
    # A process to a notebook, as it would have a kernel to itself.
    # Each is forked from one that has done the imports, which take longer than most notebooks.
    forks = get_context("forkserver")
    forks.set_forkserver_preload([*_SLOW_IMPORTS, *(drawer.draw.__module__ for drawer in _drawers)])
    with ProcessPoolExecutor(min(os.cpu_count() or 1, 8), forks, max_tasks_per_child=1) as pool:
        list(pool.map(draw_page, missing, missing.values()))


def copy_files(app: Sphinx, error: Exception | None) -> None:
    if error is None:
        served = Path(app.outdir) / FOLDER
        served.mkdir(exist_ok=True)
        for folder in _folders.values():
            for path in folder.iterdir():
                copy = shutil.copytree if path.is_dir() else shutil.copyfile
                if path.name != _RESULTS and not (served / path.name).exists():
                    copy(path, served / path.name)


def _described(cell: NotebookNode, drawers: Collection[Drawer]) -> list[str]:
    """The stored descriptions of what the cell shows, if it is of the kinds that these draw."""
    bundles = (output.get("data", {}) for output in cell.outputs)
    return [data["text/plain"] for data in bundles if any(d.stored_as in data for d in drawers)]


def _bound_names(source: str) -> set[str]:
    names = set()
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Name(name, ast.Store()) | ast.FunctionDef(name) | ast.ClassDef(name):
                names.add(name)
            case ast.alias(name, other):
                names.add(other or name.split(".")[0])
    return names


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("env-before-read-docs", draw_pages)
    app.connect("build-finished", copy_files)
    return {"parallel_read_safe": True}
