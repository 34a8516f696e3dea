"""The mathematics, games, figures and exercises behind Hit or Miss."""

import pkgutil
import sys
from importlib import import_module
from typing import TYPE_CHECKING

from probmath.core.derivation import Derivation
from probmath.core.exact.errors import InputError
from probmath.core.exact.numbers import exact, percent
from probmath.core.formula import Formula
from probmath.course.catalogue import define, exercise, exercises
from probmath.course.parts import Parts
from probmath.course.problem import Problem

if TYPE_CHECKING:
    from probmath import data
    from probmath import display as draw
    from probmath.core import laws
    from probmath.core.chance.chain import Chain
    from probmath.core.chance.density import Density
    from probmath.core.chance.dist import Dist
    from probmath.core.prng.generator import Generator
    from probmath.core.prng.scan import scan
    from probmath.course.choice import Choice
    from probmath.course.estimate import Estimate
    from probmath.course.formula_sheet import formulas
    from probmath.course.named import Named
    from probmath.course.show_that import ShowThat
    from probmath.display import explore
    from probmath.games import gen2, gen4, paper_mario

__all__ = [
    "Chain",
    "Choice",
    "Density",
    "Derivation",
    "Dist",
    "Estimate",
    "Formula",
    "Generator",
    "InputError",
    "Named",
    "Parts",
    "Problem",
    "ShowThat",
    "data",
    "define",
    "draw",
    "exact",
    "exercise",
    "exercises",
    "explore",
    "formulas",
    "gen2",
    "gen4",
    "laws",
    "paper_mario",
    "percent",
    "scan",
]

# Loaded on first use, so that marking an answer needs only sympy and lark.
_HOMES = {
    "Chain": "core.chance.chain:Chain",
    "Choice": "course.choice:Choice",
    "Density": "core.chance.density:Density",
    "Dist": "core.chance.dist:Dist",
    "Estimate": "course.estimate:Estimate",
    "Generator": "core.prng.generator:Generator",
    "Named": "course.named:Named",
    "ShowThat": "course.show_that:ShowThat",
    "data": "data:",
    "draw": "display:",
    "explore": "display:explore",
    "formulas": "course.formula_sheet:formulas",
    "games": "games:",
    "gen2": "games.gen2:",
    "gen4": "games.gen4:",
    "laws": "core.laws:",
    "paper_mario": "games.paper_mario:",
    "scan": "core.prng.scan:scan",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'probmath' has no attribute {name!r}")
    return pkgutil.resolve_name(f"probmath.{_HOMES[name]}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})


# In a notebook, importing anything from probmath makes %%answer work.
if "IPython" in sys.modules and sys.modules["IPython"].get_ipython():
    import_module("probmath.magics").register(sys.modules["IPython"].get_ipython())
