"""The mathematics, games, figures and exercises behind Hit or Miss."""

import importlib
from typing import TYPE_CHECKING

from probmath.core.derivation import Derivation
from probmath.core.formula import Formula
from probmath.core.numbers import exact, percent
from probmath.course.catalogue import exercise, exercises
from probmath.games import gen4

if TYPE_CHECKING:
    from probmath import display as draw
    from probmath.display import explore

__all__ = [
    "Derivation",
    "Formula",
    "draw",
    "exact",
    "exercise",
    "exercises",
    "explore",
    "gen4",
    "percent",
]


def __getattr__(name: str) -> object:
    """Load matplotlib and ipywidgets only for someone who draws."""
    if name not in ("draw", "explore"):
        raise AttributeError(f"module 'probmath' has no attribute {name!r}")
    display = importlib.import_module("probmath.display")
    return display if name == "draw" else display.explore
