"""What of a notebook goes into print, and in what words."""

import ast
import re

import nbformat
from nbformat import NotebookNode

from probmath.core.notation.rows import rows_of
from probmath.course.manifest import BOOK, Page
from probmath.course.paper.wording import for_paper

# Only the exercises of these sections are printed. The rest is about working JupyterLab.
_ON_SCREEN = {
    "Move a slider, and unfold its code",
    "Answer an exercise",
    "Come back tomorrow",
    "If something goes wrong",
    "Contents",
}
_REWORDED = {
    r"(?m)^(---\n\n)?(Previous: |Next: |\[Contents\]).*": "",
    r"\*Shown for (.*?)\. To move the controls.*\*": r"*An explorer, shown for \1.*",
    r"\b([Tt])he folded cell": r"\1he notebook",
    r"\b([Tt])he folded function": r"\1he notebook's function",
    r"## Run a cell": "## Read a cell",
    r"Click in it and press .* moves you on\.": "Its result is printed under it.",
    r"(?<=\. )Press (?=(\*\*)?Play)": "In the notebook, press ",
    r"\bThis page (?=lists|keeps|gathers)": "This appendix ",
    r"\bthis page shows": "this chapter shows",
    r" Type in each box, and press Enter\.": "",
}
# A passage for notebooks, and its words on the site. One that the site drops is not printed either.
_EDITIONS = re.compile(r"<!-- notebook -->(.*?)<!-- site:(.*?)-->", re.DOTALL)
_SECTION = re.compile(r"^(?=## )", re.MULTILINE)


def printed_cells(page: Page) -> list[NotebookNode]:
    """Its cells, reworded. A code cell whose code is not to be printed has no source."""
    notebook = nbformat.v4.reads((BOOK / page.file).read_text(encoding="utf-8"))
    for cell in notebook.cells:
        cell.source = _EDITIONS.sub(lambda both: both[1] if both[2].strip() else "", cell.source)
    cells = _without_screen_sections([cell for cell in notebook.cells if _is_printed(cell)])
    needed: set[str] = set()
    for index, cell in reversed(list(enumerate(cells))):
        if cell.cell_type == "markdown":
            cell.source = reworded(cell.source)
        elif _shows_code(cell, cells[max(index - 1, 0) : index + 2], needed):
            needed = needed - _names(cell, ast.Store) | _names(cell, ast.Load)
        else:
            cell.source = ""
    return cells


def reworded(markdown: str) -> str:
    for pattern, replacement in _REWORDED.items():
        markdown = re.sub(pattern, replacement, markdown)
    return for_paper(markdown)


def _is_printed(cell: NotebookNode) -> bool:
    return not cell.id.startswith(("answer-", "how-to-answer", "tally"))


def _without_screen_sections(cells: list[NotebookNode]) -> list[NotebookNode]:
    kept, section = [], ""
    for cell in cells:
        if cell.cell_type == "code" or cell.id.startswith("question-"):
            kept += [cell] if section not in _ON_SCREEN or cell.cell_type != "code" else []
            continue
        passages = []
        for passage in _SECTION.split(cell.source):
            section = passage.partition("\n")[0][3:] if passage.startswith("## ") else section
            if section not in _ON_SCREEN:
                passages.append(passage)
            elif passage.startswith("## Answer an exercise"):
                passages.append("## Exercises")
        cell.source = "".join(passages)
        kept.append(cell)
    return kept


def _shows_code(cell: NotebookNode, neighbours: list[NotebookNode], needed: set[str]) -> bool:
    """A derivation's code says what its result says, so it is printed only if it is referred to."""
    if "hide-input" in cell.metadata.get("tags", []) or cell.id.startswith("formulas-"):
        return False
    prose = " ".join(other.source for other in neighbours if other.cell_type == "markdown")
    if all(isinstance(line, ast.Import | ast.ImportFrom) for line in ast.parse(cell.source).body):
        return "fetches its tools" in prose
    if not any(rows_of(out.get("data", {}).get("text/latex", "")) for out in cell.outputs):
        return True
    quoted = (re.split(r"\.\.\.", code)[0] for code in re.findall("`([^`]+)`", prose))
    return any(code in cell.source for code in quoted) or bool(_names(cell, ast.Store) & needed)


def _names(cell: NotebookNode, use: type[ast.expr_context]) -> set[str]:
    nodes = ast.walk(ast.parse(cell.source))
    return {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, use)}
