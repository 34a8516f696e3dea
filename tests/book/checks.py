"""What a notebook must be like. Each check returns its complaints, so an empty list passes."""

import doctest
import json
import re

from nbformat.v4 import new_code_cell

from tests.book.pages import MARKDOWN, code_cells, figures, inline_tokens, output_texts, prose
from tools.book import WIDGET_VIEW, execute

NBVAL_MARKER = re.compile(r"nbval[-_]|pytest[-_]validate|raises-exception|skip-execution", re.I)
UNANSWERED = re.compile(r'exercise\(\s*"([^"]+)"\s*\)\s*\.check\(\s*\.\.\.\s*\)')
# Imported afresh inside the call, because the notebook may have rebound any name.
SWEEP = """\
def _sweep():
    import json
    from builtins import print
    from probmath.display.explorer import live_explorers
    print(json.dumps([explorer.sweep() for explorer in live_explorers()]))
_sweep()
"""


def where(cell):
    return f"cell `{cell.source.strip().partition(chr(10))[0]}`"


def unclean_cells(notebook):
    problems = ["the notebook stores widget state"] if "widgets" in notebook.metadata else []
    for position, cell in enumerate(code_cells(notebook), start=1):
        outputs, text = cell.outputs, " ".join(output_texts(cell))
        faults = {
            "was not run, or was run out of order": cell.execution_count != position,
            "stores an error": any(output.output_type == "error" for output in outputs),
            "wrote to stderr": any(output.get("name") == "stderr" for output in outputs),
            "stores a warning": re.search(r"\wWarning: ", text),
            "stores a widget view": any(WIDGET_VIEW in out.get("data", {}) for out in outputs),
            "opts out of nbval": NBVAL_MARKER.search(f"{cell.source} {cell.metadata.get('tags')}"),
            "has a step that is not proved": "not proved" in text,
        }
        problems += [f"{where(cell)} {fault}" for fault, found in faults.items() if found]
    return problems


def undescribed_figures(notebook):
    problems = []
    for cell in code_cells(notebook):
        for figure in figures(cell):
            if not figure.metadata.get("image/png", {}).get("alt", "").strip():
                problems.append(f"{where(cell)} has a figure with no alt text")
            # nbval compares this text and never the picture, so <Figure ...> checks nothing.
            elif figure.data.get("text/plain", "<").startswith("<"):
                problems.append(f"{where(cell)} has a figure with no description as plain text")
    return problems + [
        f"{token.attrs['src']} has no alt text"
        for text in prose(notebook)
        for token in inline_tokens(text)
        if token.type == "image" and not token.content.strip()
    ]


def explorer_cells(notebook):
    return [cell for cell in code_cells(notebook) if re.search(r"\bexplore\(", cell.source)]


def exercise_ids(notebook):
    return [name for cell in code_cells(notebook) for name in UNANSWERED.findall(cell.source)]


def missing_parts(notebook):
    explorers = explorer_cells(notebook)
    still = [cell for cell in code_cells(notebook) if cell not in explorers]
    counts = [
        ("figures besides the explorers", sum(len(figures(cell)) for cell in still), 4),
        ("explorers", len(explorers), 1),
        ("exercises", len(exercise_ids(notebook)), 6),
    ]
    return [
        f"{part}: {count}, not {least} or more" for part, count, least in counts if count < least
    ]


def misplaced_exercises(notebook, expected):
    found = exercise_ids(notebook)
    return [] if found == expected else [f"the cells ask {found}; the package has {expected}"]


def dead_controls(notebook):
    """Run the notebook, then move every control to both ends. A failing callback raises."""
    written = len(explorer_cells(notebook))
    notebook.cells.append(new_code_cell(SWEEP))
    execute(notebook)
    *noise, report = notebook.cells.pop().outputs
    sweeps = json.loads(report.text)
    problems = [f"moving a control wrote: {output.get('text', output)}" for output in noise]
    if len(sweeps) < written:
        problems.append(f"{written} cells call explore, but {len(sweeps)} explorers are live")
    return problems + [
        f"{control} changes nothing: {descriptions[0]}"
        for sweep in sweeps
        for control, descriptions in sweep.items()
        if len(set(descriptions)) < 2
    ]


def failing_examples(markdown):
    """Run a page's pycon blocks as one doctest."""
    blocks = [token.content for token in MARKDOWN.parse(markdown) if token.info == "pycon"]
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks), {}, "the page", None, 0)
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    reports = []
    doctest.DocTestRunner(verbose=False, optionflags=flags).run(examples, out=reports.append)
    return reports
