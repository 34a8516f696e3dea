"""Adds one test to nbval's run of each notebook, so that no notebook is run twice."""

from collections import defaultdict

import pytest
from nbformat.v4 import new_code_cell
from nbval.plugin import IPyNbCell, IPyNbFile

from tests.book import checks
from tests.book.pages import require_none


class AfterTheLastCell(IPyNbCell):
    """nbval never looks at a picture or moves a slider."""

    def runtest(self):
        super().runtest()
        drawn = [output for cell in self.earlier for output in cell.test_outputs or []]
        explorers = len(checks.explorer_cells(self.parent.nb))
        require_none(
            checks.blank_figures(drawn) + checks.idle_controls(self.test_outputs, explorers)
        )

    def repr_failure(self, excinfo):
        if isinstance(excinfo.value, pytest.fail.Exception):
            return str(excinfo.value)
        return super().repr_failure(excinfo)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    report = yield
    if isinstance(collector, IPyNbFile) and report.result:
        last = AfterTheLastCell.from_parent(
            collector,
            name="Figures and controls",
            cell_num=len(report.result),
            cell=new_code_cell(checks.SWEEP),
            options=defaultdict(bool),
        )
        last.earlier = list(report.result)
        report.result.append(last)
    return report


def pytest_addoption(parser):
    parser.addoption(
        "--site-as-built", action="store_true", help="test build/site without building it first"
    )
