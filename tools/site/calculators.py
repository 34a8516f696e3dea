"""A Sphinx extension that runs a page of calculators in the reader's browser."""

from nbformat import NotebookNode
from sphinx.application import Sphinx

from probmath.live.calculators import calculate, calculators
from tools.site.controls import data, is_calculators, panel, show


def add_calculators(app: Sphinx, page: str, notebook: NotebookNode) -> None:
    if not is_calculators(notebook):
        return
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    code = [cell.source for cell in cells]
    every = calculators(*code)
    for number, calculator in enumerate(every):
        reads = [index for index, other in enumerate(every) if calculator.reads(other)]
        shipped = "" if number else f' data-cells="{data(code)}"'
        show(
            cells[calculator.cell],
            f'<div class="calculator" data-reads="{data(reads)}"{shipped}>'
            + panel(f"calculator-{number}", calculator.offered, typing=True)
            + '<div class="calculator-answer"><div class="calculator-result" aria-live="polite">'
            + calculate(code, number, [{}] * len(every))["html"]
            + '</div><div class="explorer-status" role="status"></div></div></div>',
        )


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("notebook-read", add_calculators, priority=600)
    app.add_js_file("calculators.js", type="module")
    app.add_css_file("explorers.css")
    return {"parallel_read_safe": True}
