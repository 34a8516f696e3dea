"""The book's figures, in one style, and the explorer that puts controls over them."""

import pkgutil
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from probmath.display.areas import square
    from probmath.display.barcharts import bars, stacked
    from probmath.display.cells import grid, heatmap
    from probmath.display.chains import states
    from probmath.display.controls import chance, play, slider
    from probmath.display.curves import lines
    from probmath.display.distributions import distribution
    from probmath.display.explorer import explore
    from probmath.display.joints import joint
    from probmath.display.picture import Picture, side_by_side
    from probmath.display.progress_bar import progress
    from probmath.display.rings import ring
    from probmath.display.scatters import scatter
    from probmath.display.style import HIT, MISS, NEUTRAL
    from probmath.display.tables import table
    from probmath.display.trees import tree

__all__ = [
    "HIT",
    "MISS",
    "NEUTRAL",
    "Picture",
    "bars",
    "chance",
    "distribution",
    "explore",
    "grid",
    "heatmap",
    "joint",
    "lines",
    "play",
    "progress",
    "ring",
    "scatter",
    "side_by_side",
    "slider",
    "square",
    "stacked",
    "states",
    "table",
    "tree",
]

# Loaded on first use, so that controls and tables need neither matplotlib nor ipywidgets.
_HOMES = {
    "HIT": "style",
    "MISS": "style",
    "NEUTRAL": "style",
    "Picture": "picture",
    "bars": "barcharts",
    "chance": "controls",
    "distribution": "distributions",
    "explore": "explorer",
    "grid": "cells",
    "heatmap": "cells",
    "joint": "joints",
    "lines": "curves",
    "play": "controls",
    "progress": "progress_bar",
    "ring": "rings",
    "scatter": "scatters",
    "side_by_side": "picture",
    "slider": "controls",
    "square": "areas",
    "stacked": "barcharts",
    "states": "chains",
    "table": "tables",
    "tree": "trees",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'probmath.display' has no attribute {name!r}")
    return pkgutil.resolve_name(f"probmath.display.{_HOMES[name]}:{name}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
