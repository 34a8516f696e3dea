"""Run the book's notebooks and store their outputs, the same bytes every time.

    python tools/book.py                                   every notebook
    python tools/book.py notebooks/03-flinch.ipynb         only this one
    python tools/book.py ~/drafts/03-flinch.md             writes notebooks/03-flinch.ipynb
    python tools/book.py --preview DIR NOTEBOOK            also a transcript and the figures
    python tools/book.py --preview DIR --stored NOTEBOOK   the same, without running it

In a Markdown draft, a ```python fence is a code cell and two blank lines end a text cell.
`jupytext --to md --output ~/drafts/03-flinch.md notebooks/03-flinch.ipynb` makes a draft.
"""

# nbformat and jupytext have no type annotations.
# mypy: disable-error-code="no-untyped-call, import-untyped, no-any-return"

import argparse
import base64
import hashlib
import io
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import jupytext
import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode
from PIL import Image, ImageOps

BOOK = Path(__file__).resolve().parents[1] / "notebooks"
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}
CELL_SECONDS = 300
SHEET_COLUMNS, SHEET_TILE = 2, (800, 520)


def execute(notebook: NotebookNode, folder: Path = BOOK) -> None:
    """Run the notebook in place, in a fresh kernel of this interpreter."""
    # With no directories to search, "python3" can only mean this interpreter.
    specs = KernelSpecManager(kernel_dirs=[])
    NotebookClient(
        notebook,
        km=AsyncKernelManager(kernel_name="python3", kernel_spec_manager=specs),
        timeout=CELL_SECONDS,
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        force_raise_errors=True,
    ).execute(cwd=str(folder), cleanup_kc=True, stderr=subprocess.DEVNULL)


def from_draft(draft: Path) -> NotebookNode:
    """Convert a Markdown draft, with its imports sorted and its code formatted."""
    notebook = jupytext.reads(draft.read_text(encoding="utf-8"), fmt="md:markdown")
    notebook.metadata = nbformat.from_dict(METADATA)
    text = nbformat.writes(notebook)
    for action in (["check", "--select=I", "--fix-only"], ["format"]):
        text = subprocess.run(
            [sys.executable, "-m", "ruff", *action, f"--stdin-filename={draft.stem}.ipynb"],
            input=text,
            cwd=BOOK.parent,
            encoding="utf-8",
            capture_output=True,
            check=True,
        ).stdout
    return nbformat.reads(text, as_version=4)


def tidy(notebook: NotebookNode) -> None:
    """Drop whatever differs from one run or one machine to the next."""
    notebook.metadata = nbformat.from_dict(METADATA)
    notebook.nbformat_minor = 5
    seen: Counter[str] = Counter()
    for cell in notebook.cells:
        digest = hashlib.sha256(cell.source.encode()).hexdigest()[:8]
        seen[digest] += 1
        cell.id = digest if seen[digest] == 1 else f"{digest}-{seen[digest]}"
        cell.metadata = {"tags": cell.metadata["tags"]} if cell.metadata.get("tags") else {}
        if "hide-input" in cell.metadata.get("tags", []):  # the site reads the tag itself
            cell.metadata["jupyter"] = {"source_hidden": True}
        for output in cell.get("outputs", []):
            # A stored view has no model behind it, so JupyterLab would show an error in its place.
            output.get("data", {}).pop(WIDGET_VIEW, None)
            if alt := output.get("metadata", {}).get("image/png", {}).get("alt"):
                # MyST-NB reads alt text from the cell, not from the output.
                image = cell.metadata.setdefault("mystnb", {"image": {"alt": ""}})["image"]
                image["alt"] = f"{image['alt']} {alt}".strip()


def build(source: Path, book: Path = BOOK) -> Path:
    """Run a notebook or a draft, and write the result only if every cell succeeds."""
    if source.suffix == ".md":
        notebook, target = from_draft(source), book / f"{source.stem}.ipynb"
    else:
        notebook, target = nbformat.read(source, as_version=4), source
    notebook.cells = [cell for cell in notebook.cells if cell.source.strip()]
    execute(notebook, target.parent)
    tidy(notebook)
    target.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")
    return target


def preview(path: Path, folder: Path) -> None:
    """Write NAME.txt, a NAME-NN.png for each figure, and all of them in NAME-sheet.png."""
    folder.mkdir(parents=True, exist_ok=True)
    for stale in folder.glob(f"{path.stem}-*.png"):
        stale.unlink()
    parts: list[str] = []
    figures: list[Image.Image] = []
    for cell in nbformat.read(path, as_version=4).cells:
        parts.append(f"```python\n{cell.source}\n```" if cell.cell_type == "code" else cell.source)
        for output in cell.get("outputs", []):
            data = output.get("data", {"text/plain": output.get("text", "")})
            label = "output"
            if "image/png" in data:
                png = base64.b64decode(data["image/png"])
                figures.append(Image.open(io.BytesIO(png)))
                label = f"{path.stem}-{len(figures):02}.png"
                (folder / label).write_bytes(png)
            text = data.get("text/markdown") or data.get("text/latex") or data.get("text/plain")
            parts.append(f"[{label}] {text}".rstrip())
    (folder / f"{path.stem}.txt").write_text("\n\n".join(parts) + "\n", encoding="utf-8")
    if figures:
        contact_sheet(figures).save(folder / f"{path.stem}-sheet.png")


def contact_sheet(figures: list[Image.Image]) -> Image.Image:
    width, height = SHEET_TILE
    rows = -(-len(figures) // SHEET_COLUMNS)
    sheet = Image.new("RGB", (SHEET_COLUMNS * width, rows * height), "gainsboro")
    for index, figure in enumerate(figures):
        row, column = divmod(index, SHEET_COLUMNS)
        tile = ImageOps.contain(figure.convert("RGBA"), (width - 10, height - 10))
        sheet.paste(tile, (column * width + 5, row * height + 5), mask=tile)
    return sheet


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("sources", nargs="*", type=Path, metavar="NOTEBOOK")
    parser.add_argument("--preview", type=Path, metavar="DIR", help="write previews here")
    parser.add_argument("--stored", action="store_true", help="preview without running")
    arguments = parser.parse_args()
    sources = arguments.sources or sorted(BOOK.glob("*.ipynb"))
    for source in sources:
        if not source.is_file() or source.suffix not in (".ipynb", ".md"):
            parser.error(f"{source} is not a notebook or a Markdown draft")
        if arguments.stored and not (arguments.preview and source.suffix == ".ipynb"):
            parser.error("--stored takes --preview and .ipynb files")

    failed = False
    for source in sources:
        try:
            target = source if arguments.stored else build(source)
        except subprocess.CalledProcessError as error:
            problem = error.stderr
        except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
            problem = re.sub(r"\x1b\[[\d;]*m", "", str(error))
        else:
            if arguments.preview:
                preview(target, arguments.preview)
            print(target)
            continue
        print(f"{source} failed, and nothing was written for it.\n{problem}", file=sys.stderr)
        failed = True
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
