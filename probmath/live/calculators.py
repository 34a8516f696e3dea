"""A page's calculators, run from its notebook's own cells, with no widgets.

`cells` is the notebook's code, which the site's build put in the page. What a reader types
arrives only as settings, which are read as the notebook reads them.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

import probmath
from probmath.core.exact.errors import InputError
from probmath.display.controls import Control, Setting, described, first_setting, value_at
from probmath.display.tables import markdown
from probmath.live.html import from_markdown

__all__ = ["calculate", "read"]


class Field:
    """As much of a widget as a notebook uses to make one calculator read another."""

    def __init__(self) -> None:
        self.value: Any = None
        self.readers: list[Calculator] = []

    def observe(self, redraw: Any, _trait: str) -> None:
        self.readers.append(redraw.__self__)


class Calculator:
    """Stands in for an Explorer that draws no picture. `cell` is the index of its code."""

    def __init__(self, cell: int, draw: Callable[..., object], controls: dict[str, object]) -> None:
        self.cell, self.draw = cell, draw
        self.offered = {name: described(name, spec) for name, spec in controls.items()}
        self.controls = {name: Field() for name in controls}

    def set(self, settings: dict[str, Setting]) -> None:
        """A control that is not named goes back to its start."""
        for name, control in self.offered.items():
            setting = settings.get(name, first_setting(control))
            self.controls[name].value = value_at(control, setting)

    def redraw(self) -> tuple[object, ...]:
        result = self.draw(**{name: field.value for name, field in self.controls.items()})
        return result if isinstance(result, tuple) else (result,)

    def reads(self, other: "Calculator") -> bool:
        return other is self or any(self in field.readers for field in other.controls.values())


@cache
def calculators(*cells: str) -> list[Calculator]:
    made: list[Calculator] = []

    def explore(draw: Callable[..., object], /, **controls: object) -> Calculator:
        made.append(Calculator(cell, draw, controls))
        return made[-1]

    # The package looks up the real `explore` only when it has no attribute of that name.
    vars(probmath)["explore"] = explore
    try:
        names: dict[str, Any] = {}
        for cell, code in enumerate(cells):
            exec(compile(code, f"cell {cell}", "exec"), names)
    finally:
        del vars(probmath)["explore"]
    return made


def read(cells: list[str], number: int, name: str, typed: str) -> dict[str, int | str]:
    """Where a slider's handle goes, and what its box then says."""
    control = calculators(*cells)[number].offered[name]
    assert isinstance(control, Control)
    index, text, _ = control.read(typed)
    return {"index": index, "text": text}


def calculate(cells: list[str], number: int, settings: list[dict[str, Setting]]) -> dict[str, str]:
    """One calculator's `html`, or `advice` in its place, given the settings of them all."""
    every = calculators(*cells)
    for calculator, chosen in zip(every, settings, strict=True):
        calculator.set(chosen)
    try:
        notes = every[number].redraw()
    except InputError as error:
        return {"advice": str(error)}
    return {"html": from_markdown("\n\n".join(markdown(n) for n in notes if n is not None))}
