"""Run the book's notebooks and store their outputs, the same bytes every time.

    python -m tools.book                                   every notebook
    python -m tools.book notebooks/03-flinch.ipynb         only this one
    python -m tools.book --draft DIR NOTEBOOK              writes DIR/03-flinch.md, to edit
    python -m tools.book DIR/03-flinch.md                  writes notebooks/03-flinch.ipynb
    python -m tools.book --preview DIR NOTEBOOK            also a transcript and the figures
    python -m tools.book --preview DIR --stored NOTEBOOK   the same, without running it

In a Markdown draft, a ```python fence is a code cell and two blank lines end a text cell.
The line <!-- exercises --> stands for a chapter's questions, answer cells and tally.
Building a chapter also writes its solutions into appendix D.
"""

# nbformat and jupytext have no type annotations.
# mypy: disable-error-code="no-untyped-call, import-untyped, no-any-return"

import argparse
import hashlib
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

from probmath import InputError
from tools import generated
from tools.preview import preview

BOOK = Path(__file__).resolve().parents[1] / "notebooks"
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}
KEPT = ("tags", "probmath", "slideshow")  # of a cell's metadata
CELL_SECONDS = 300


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
        if not generated.marker_of(cell):
            digest = hashlib.sha256(cell.source.encode()).hexdigest()[:8]
            seen[digest] += 1
            cell.id = digest if seen[digest] == 1 else f"{digest}-{seen[digest]}"
        cell.metadata = {k: v for k, v in cell.metadata.items() if v and k in KEPT}
        if cell.metadata.get("slideshow") == {"slide_type": ""}:  # JupyterLab writes this unasked
            del cell.metadata["slideshow"]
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
    chapter = generated.chapter_of(target)
    notebook.cells = generated.expand(notebook.cells, chapter)
    execute(notebook, target.parent)
    solutions = target.with_name(generated.SOLUTIONS)
    if chapter is not None and solutions.exists():
        appendix = nbformat.read(solutions, as_version=4)
        appendix.cells = generated.with_solutions(appendix.cells, chapter)
        save(appendix, solutions)
    save(notebook, target)
    return target


def save(notebook: NotebookNode, path: Path) -> None:
    tidy(notebook)
    path.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")


def to_draft(path: Path, folder: Path) -> Path:
    """The notebook as Markdown, with a marker in place of the cells that the package writes."""
    notebook = nbformat.read(path, as_version=4)
    notebook.cells = generated.collapse(notebook.cells)
    notebook.metadata["jupytext"] = {
        "notebook_metadata_filter": "-all",
        "cell_metadata_filter": "tags,slideshow,slides,-all",
    }
    folder.mkdir(parents=True, exist_ok=True)
    draft = folder / f"{path.stem}.md"
    with draft.open("x", encoding="utf-8") as file:
        file.write(jupytext.writes(notebook, fmt="md:markdown"))
    return draft


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("sources", nargs="*", type=Path, metavar="NOTEBOOK")
    parser.add_argument("--preview", type=Path, metavar="DIR", help="write previews here")
    parser.add_argument("--stored", action="store_true", help="preview without running")
    parser.add_argument("--draft", type=Path, metavar="DIR", help="only write drafts, here")
    arguments = parser.parse_args()
    sources = arguments.sources or sorted(BOOK.glob("*.ipynb"))
    for source in sources:
        if not source.is_file() or source.suffix not in (".ipynb", ".md"):
            parser.error(f"{source} is not a notebook or a Markdown draft")
        if arguments.stored and not (arguments.preview and source.suffix == ".ipynb"):
            parser.error("--stored takes --preview and .ipynb files")
        if arguments.draft and (arguments.draft / f"{source.stem}.md").exists():
            parser.error(f"{arguments.draft} already has a draft of {source.stem}")

    failed = False
    for source in sources:
        if arguments.draft:
            print(to_draft(source, arguments.draft))
            continue
        try:
            target = source if arguments.stored else build(source)
        except subprocess.CalledProcessError as error:
            problem = error.stderr
        except (CellExecutionError, CellTimeoutError, DeadKernelError, InputError) as error:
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
