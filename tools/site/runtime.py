"""A Sphinx extension that puts probmath, and a Python to run it, in the site's runtime/ folder.

The worker does not start Python and import probmath. It wakes a copy of Pyodide's memory in which
that has been done. The modules that are not in that memory come in packs, fetched when imported.
"""

import json
import re
import shutil
import tempfile
import zipfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from sphinx.application import Sphinx

from tools.npm import package
from tools.site import packs
from tools.site.packs import ROOT, SCRIPTS, STANDARD, digest

_ENGINE = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"]
_HOME = "/packs"
_LICENCE = re.compile(r"\.dist-info/(METADATA|.*licen[cs]e)", re.IGNORECASE)
# A library with compiled code cannot be imported twice, so nothing may be missing half way.
_NEEDS = {"numpy": [STANDARD], "python-flint": [STANDARD]}


def write(folder: Path) -> None:
    """Every file but the manifest is named after its content."""
    libraries = packs.libraries()
    engine = {name: (package("pyodide") / name).read_bytes() for name in _ENGINE}
    book = dict(_book())
    recipe = [(SCRIPTS / name).read_bytes() for name in ("prepare.py", "run.mjs")]
    compiled = [home.name for home in libraries.values()]
    key = digest(*engine.values(), *book, *book.values(), *recipe, *compiled)
    memory = packs.cached(f"memory-{key}", partial(_prepare, book, libraries))
    imported = set((memory / "imported.txt").read_text(encoding="utf-8").splitlines())
    later = {name: _unimported(name, home, imported) for name, home in libraries.items()}

    def place(file: Path) -> dict[str, object]:
        shutil.copyfile(file, folder / file.name)
        return {"file": file.name, "bytes": file.stat().st_size}

    folder.mkdir(parents=True, exist_ok=True)
    worker = (ROOT / "site" / "static" / "worker.js").read_bytes()
    manifest = {
        "worker": f"worker-{digest(worker)}.js",
        "target": packs.target(),
        "start": {
            "engine": place(packs.pack("pyodide", engine)),
            "memory": place(next(memory.glob("*.pack"))),
            "book": place(packs.pack("probmath", book)),
        },
        "later": {
            name: place(packs.pack(name, files))
            | {"modules": _top_level(files), "needs": _NEEDS.get(name, [])}
            for name, files in later.items()
            if files
        },
    }
    (folder / manifest["worker"]).write_bytes(worker)
    (folder / "manifest.json").write_text(json.dumps(manifest), encoding="utf-8")
    _copy_licences(folder / "licences")
    packs.forget_unused()


def _copy_licences(folder: Path) -> None:
    """Some packages have no text of their licence, and only name it in their description."""
    for wheel in packs.wheels().values():
        with zipfile.ZipFile(wheel) as opened:
            opened.extractall(folder, filter(_LICENCE.search, opened.namelist()))
    shutil.copyfile(package("pyodide") / "package.json", folder / "pyodide.json")


def _book() -> Iterator[tuple[str, bytes]]:
    """As source, which is smaller than bytecode and which the catalogue reads."""
    for file in sorted((ROOT / "probmath").rglob("*")):
        if file.suffix in (".py", ".lark"):
            yield f"{_HOME}/probmath/{file.relative_to(ROOT).as_posix()}", file.read_bytes()


def _prepare(book: dict[str, bytes], libraries: dict[str, Path], folder: Path) -> None:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        for path, content in book.items():
            (file := scratch / path.lstrip("/")).parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content)
        zipfile.ZipFile(scratch / "empty.zip", "w").close()
        homes = libraries | {"probmath": scratch / _HOME.lstrip("/") / "probmath"}
        mounts = {f"{_HOME}/{name}": home for name, home in homes.items()}
        environment = {
            "PYTHONPATH": ":".join(mounts),
            "PYTHONDONTWRITEBYTECODE": "1",
            "PYTHONNODEBUGRANGES": "1",
            "PYTHONHASHSEED": "0",
            "SYMPY_GROUND_TYPES": "python",  # or sympy would import flint
        }
        packs.run_in_pyodide(
            "prepare.py",
            mounts | {"/scratch": folder},
            snapshot=scratch / "memory",
            env=environment,
            stdLibURL=scratch / "empty.zip",
        )
        packs.write_pack("memory", {"memory": (scratch / "memory").read_bytes()}, folder)


def _unimported(name: str, home: Path, imported: set[str]) -> dict[str, bytes]:
    files = {
        f"{_HOME}/{name}/{file.relative_to(home).as_posix()}": file
        for file in sorted(home.rglob("*"))
        if file.suffix in (".pyc", ".so")
    }
    return {path: file.read_bytes() for path, file in files.items() if path not in imported}


def _top_level(files: dict[str, bytes]) -> list[str]:
    return sorted({path.split("/")[3].partition(".")[0] for path in files})


def add_runtime(app: Sphinx, error: Exception | None) -> None:
    if error is None:
        write(Path(app.outdir) / "runtime")


def setup(app: Sphinx) -> dict[str, bool]:
    app.add_css_file("runtime.css")
    app.add_js_file("from-disk.js", loading_method="defer")
    app.connect("build-finished", add_runtime)
    return {"parallel_read_safe": True}
