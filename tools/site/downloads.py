"""The runnable book: each notebook, and one archive of them all with the package that they need."""

import shutil
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from sphinx.application import Sphinx

from probmath.course.manifest import BOOK, PAGES

BUNDLE = "hit-or-miss.zip"


def write_downloads(app: Sphinx, error: Exception | None) -> None:
    root, folder = BOOK.parent, Path(app.outdir, "notebooks")
    folder.mkdir(exist_ok=True)
    notebooks = [BOOK / page.file for page in PAGES]
    for notebook in notebooks:
        shutil.copy(notebook, folder)
    package = [
        path
        for path in sorted((root / "probmath").rglob("*"))
        if path.is_file() and "__pycache__" not in path.parts
    ]
    # pip installs the package from these, so a reader needs no clone.
    project = [root / name for name in ("pyproject.toml", "README.md", "LICENSE")]
    with ZipFile(folder / BUNDLE, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        for path in (*project, *package, *notebooks):
            archive.write(path, Path(BUNDLE).stem / path.relative_to(root))


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("build-finished", write_downloads)
    return {"parallel_read_safe": True}
