"""Where the book's pages are, and how to get at their parts."""

import re
from pathlib import Path

import nbformat
import pytest
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

ROOT = Path(__file__).resolve().parents[2]
NOTEBOOKS = sorted(ROOT.glob("notebooks/*.ipynb"))
DOCS = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]

# Mathematics is parsed too, or $E[X](1 - p)$ would be a link.
MARKDOWN = MarkdownIt().enable("table").use(dollarmath_plugin, double_inline=True)


def read(path):
    return nbformat.read(path, as_version=4)


def label(path):
    """The "03" of 03-flinch.ipynb, or the "A" of A-formulas.ipynb."""
    return path.stem.partition("-")[0]


def prose(notebook):
    return [cell.source for cell in notebook.cells if cell.cell_type == "markdown"]


def code_cells(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def figures(cell):
    return [
        output
        for output in cell.outputs
        if any(kind.startswith("image/") for kind in output.get("data", {}))
    ]


def output_texts(cell):
    for output in cell.outputs:
        yield output.get("text", "")
        for kind, text in output.get("data", {}).items():
            if kind.startswith("text/"):
                yield re.sub(r"</?[a-z][^<>]*>", " ", text) if kind == "text/html" else text


def inline_tokens(markdown):
    for block in MARKDOWN.parse(markdown):
        yield from block.children or [block]


def each(paths):
    return pytest.mark.parametrize("path", paths, ids=[path.stem for path in paths])


def require_none(problems):
    """Fail with every problem in full, where `assert not problems` would cut the list short."""
    if problems:
        pytest.fail("\n".join(problems), pytrace=False)
