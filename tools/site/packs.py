"""Python's standard library and the wheels of site/wheels.txt, compiled for Pyodide.

Each is a folder in build/cache/runtime, named after all that it was made from.
"""

import gzip
import hashlib
import json
import shutil
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Callable, Mapping
from functools import cache, partial
from pathlib import Path, PurePosixPath

from tools.npm import package

ROOT = Path(__file__).resolve().parents[2]
CACHE = ROOT / "build" / "cache" / "runtime"
SCRIPTS = Path(__file__).with_name("pyodide")
STANDARD = "standard"
_UNUSED_FOLDERS = {"tests", "benchmarks", "include", "f2py", "site-packages", "_pyrepl"}
_KEPT_SECONDS = 24 * 60 * 60


def digest(*parts: bytes | str) -> str:
    each = (hashlib.sha256(p.encode() if isinstance(p, str) else p).digest() for p in parts)
    return hashlib.sha256(b"".join(each)).hexdigest()[:12]


def cached(name: str, make: Callable[[Path], object]) -> Path:
    """A folder that `make` fills, unless an earlier build has. One that fails leaves nothing."""
    folder = CACHE / name
    if not folder.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
            (made := Path(scratch, name)).mkdir()
            make(made)
            if not folder.exists():
                made.rename(folder)
    folder.touch()
    return folder


def forget_unused() -> None:
    """Each edit of probmath leaves a copy of the memory behind."""
    for folder in CACHE.iterdir():
        if folder.stat().st_mtime < time.time() - _KEPT_SECONDS:
            shutil.rmtree(folder)


@cache
def target() -> dict[str, str]:
    """The Python and the platform that Pyodide is."""
    return json.loads((package("pyodide") / "pyodide-lock.json").read_bytes())["info"]


def run_in_pyodide(
    script: str, mounts: Mapping[str, Path], snapshot: Path | None = None, **options: object
) -> None:
    job = {"pyodide": package("pyodide"), "script": script, "mounts": mounts}
    job |= {"options": options, "snapshot": snapshot}
    subprocess.run(["node", SCRIPTS / "run.mjs", json.dumps(job, default=str)], check=True)


def wheels() -> dict[str, Path]:
    lines = (ROOT / "site" / "wheels.txt").read_text(encoding="utf-8").splitlines()
    return {pin.partition("==")[0]: _wheel(pin) for pin in lines if pin and pin[0] != "#"}


def libraries() -> dict[str, Path]:
    """The folder of compiled modules for each project."""
    archives = {STANDARD: package("pyodide") / "python_stdlib.zip"} | wheels()
    recipe = digest((SCRIPTS / "compile.py").read_bytes(), *sorted(_UNUSED_FOLDERS), str(target()))
    return {
        name: cached(f"{name}-{digest(path.read_bytes(), recipe)}", partial(_compile, path))
        for name, path in archives.items()
    }


def pack(name: str, files: Mapping[str, bytes]) -> Path:
    key = digest(*files, *files.values())
    return next(cached(f"pack-{name}-{key}", partial(write_pack, name, files)).iterdir())


def write_pack(name: str, files: Mapping[str, bytes], folder: Path) -> None:
    """A line of JSON with each file's path and size, then the files, all in one gzip stream.

    Its name does not end in .gz, which some servers would take as their own work to undo.
    """
    index = json.dumps([[path, len(content)] for path, content in files.items()])
    whole = b"".join([index.encode(), b"\n", *files.values()])
    (folder / f"{name}-{digest(whole)}.pack").write_bytes(gzip.compress(whole, 6, mtime=0))


def _wheel(pin: str) -> Path:
    platform = f"pyemscripten_{target()['abi_version']}_{target()['arch']}"
    command = [sys.executable, "-m", "pip", "download", pin, "-qq", "--no-deps"]
    command += ["--only-binary=:all:", "--python-version", target()["python"]]
    command += ["--platform", platform, "--disable-pip-version-check", "--dest"]
    folder = cached(f"{pin}-{platform}", lambda to: subprocess.run([*command, to], check=True))
    return next(folder.glob("*.whl"))


def _compile(archive: Path, folder: Path) -> None:
    print(f"Compiling {archive.name} for the browser, once.", flush=True)
    with zipfile.ZipFile(archive) as opened:
        for path in map(PurePosixPath, opened.namelist()):
            if path.suffix in (".py", ".so") and _UNUSED_FOLDERS.isdisjoint(path.parts):
                opened.extract(str(path), folder)
    run_in_pyodide("compile.py", {"/scratch": folder}, env={"PYTHONNODEBUGRANGES": "1"})
