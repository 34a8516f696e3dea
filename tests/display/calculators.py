"""Appendix C as a notebook runs it, with widgets: what the site's calculators must agree with."""

import ipywidgets
import nbformat

from probmath.course.manifest import BOOK
from probmath.display.control_widgets import Slider
from probmath.display.explorer import live_explorers

NOTEBOOK = nbformat.read(BOOK / "C-calculators.ipynb", as_version=4)
CELLS = [cell.source for cell in NOTEBOOK.cells if cell.cell_type == "code"]
HIT, DODGE, KNOCKOUT, HARDER, ONE_HIT_KO = range(5)

# A calculator, and what a reader sets on it. Each is made on top of those before it.
VISIT = [
    (HIT, {"accuracy": " 0.95 ", "stage": "-2"}),
    (HIT, {"abilities": "Sand Veil, in a sandstorm", "paralysis": True, "flinch_chance": "1 in 3"}),
    (HIT, {"accuracy": "33.5 %", "confusion": True, "their_accuracy": "9/10"}),
    (DODGE, {"pretty_lucky": "3", "in_danger": False}),
    (DODGE, {"close_call": "20", "in_danger": True, "repel_cape": True}),
    (DODGE, {"pretty_lucky": "0", "lucky_day": "0", "close_call": "0", "repel_cape": False}),
    (KNOCKOUT, {"power": "120", "move_type": "Electric", "their_types": " water/FLYING"}),
    (KNOCKOUT, {"hp": "150%"}),
    (KNOCKOUT, {"hp": "80%", "power": "40", "item": "Leftovers"}),
    (HARDER, {"kind": "two hits (Double Kick)", "stage": "+1"}),
    (HARDER, {"ailment": "badly poisoned, losing 2/16 next", "weather": "rain, 3 turns left"}),
    (HARDER, {"kind": "two to five hits (DoubleSlap)", "seeded": True, "evasion": "2"}),
    (ONE_HIT_KO, {"yours": "100", "theirs": "1"}),
    (ONE_HIT_KO, {"yours": "30", "theirs": "31"}),
    (ONE_HIT_KO, {"theirs": " 30"}),
]


def in_a_notebook():
    names = {}
    for cell in CELLS:
        exec(cell, names)
    return live_explorers()[-5:]


def set_widgets(explorer, settings):
    for name, setting in settings.items():
        widget = explorer.controls[name]
        if isinstance(widget, Slider):
            widget.box.value = setting
        elif isinstance(widget, ipywidgets.Dropdown):
            widget.label = setting
        else:
            widget.value = setting
