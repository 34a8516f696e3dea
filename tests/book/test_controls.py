"""nbval never moves a slider, and a later cell can rebind a name that a callback uses."""

from tests.book.checks import dead_controls, explorer_cells
from tests.book.pages import NOTEBOOKS, each, read, require_none


@each([path for path in NOTEBOOKS if explorer_cells(read(path))])
def test_every_control_works_at_both_ends(path):
    require_none(dead_controls(read(path)))
