"""A chart is a pair of axes and a list of marks, each of which draws and describes itself."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, replace
from functools import partial
from typing import Any, Self

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from probmath.display.annotations import Notes, fits_at_right
from probmath.display.keys import Key
from probmath.display.labels import height, real, value_text
from probmath.display.picture import NARROW, Picture, wide_and_narrow
from probmath.display.style import label_axis


class Mark:
    """Something on a chart. The three stages run in turn, each for every mark."""

    def paint(self, ax: Axes, notes: Notes) -> None:
        """Draw, before the axes have their limits."""

    def label(self, ax: Axes, notes: Notes) -> None:
        """Add the labels that depend on what is in view."""

    def finish(self, ax: Axes, notes: Notes) -> None:
        """Add the labels that depend on how much room there is."""

    def key_name(self) -> str:
        """Its name, if a key can stand in for its label."""
        return ""

    def tell(self, chart: "Chart") -> str:
        """The mark's numbers, in words."""
        return ""


@dataclass(frozen=True)
class Chart:
    """`x` and `y` label the axes. `percent` and `log` name axes: "x", "y", "xy" or ""."""

    x: str
    y: str
    _: KW_ONLY
    percent: str = ""
    log: str = ""
    x_range: tuple[Any, Any] | None = None
    y_range: tuple[Any, Any] | None = None
    whole_x: bool = False
    x_ticks: Mapping[float, str] | None = None
    marks: tuple[Mark, ...] = ()

    def add(self, *marks: Mark) -> Self:
        return replace(self, marks=(*self.marks, *marks))

    def picture(self, title: str, description: str, **size: Any) -> Picture:
        blank = Picture(title, description, id, **{"kind": "chart", **size})
        return wide_and_narrow(partial(self._painted, blank))

    def _painted(self, blank: Picture, narrow: bool) -> Picture:
        names = [name for mark in self.marks if narrow and (name := mark.key_name())]
        key = Key([] if all(map(fits_at_right, names)) else names, NARROW - 50, sample=20)
        notes = Notes(narrow, {} if key.names else None)

        def paint(ax: Axes) -> None:
            ax.set(**{f"{side}scale": "log" for side in self.log})
            for mark in self.marks:
                mark.paint(ax, notes)
            self._set_limits(ax)
            self._rule(ax)
            for mark in self.marks:
                mark.label(ax, notes)
            if notes.samples:
                key.paint(
                    ax, notes.samples, max((height(n.get_text()) for n in notes.top), default=0)
                )

        def finish(ax: Axes) -> None:
            for mark in self.marks:
                mark.finish(ax, notes)
            notes.settle(ax)

        return replace(blank, paint=paint, finish=finish, height=blank.height + key.height)

    def x_text(self, value: object) -> str:
        return value_text(value, "x" in self.percent)

    def y_text(self, value: object) -> str:
        return value_text(value, "y" in self.percent)

    def _set_limits(self, ax: Axes) -> None:
        ax.margins(x=0.015, y=0.04)
        bottom, top = ax.get_ylim()
        chances = "y" in self.percent
        if self.x_range:
            ax.set_xlim(real(self.x_range[0]), real(self.x_range[1]))
        if self.y_range:
            ax.set_ylim(real(self.y_range[0]), real(self.y_range[1]))
        elif "y" not in self.log and ax.dataLim.y0 >= 0 and (chances or bottom < top / 2):
            top = 1.03 if chances and 0.7 < ax.dataLim.y1 <= 1 else 1.06 * top
            ax.set_ylim(-0.012 * top, top)

    def _rule(self, ax: Axes) -> None:
        for side, axis, label in (("x", ax.xaxis, self.x), ("y", ax.yaxis, self.y)):
            if axis.get_scale() == "linear":
                whole = side == "x" and self.whole_x and "x" not in self.percent
                bins = 6 if side == "y" else 8 if ax.bbox.width > 800 else 5
                axis.set_major_locator(
                    MaxNLocator(bins + 5 * whole, steps=[1, 2, 5, 10], integer=whole)
                )
                if side == "x" and max(map(abs, ax.get_xlim())) >= 1000:
                    ax.locator_params(axis="x", nbins=bins - 2)
            label_axis(axis, label, side in self.percent)
        ax.grid(True, axis="y")
        ax.spines["left"].set_visible(False)
        ax.tick_params(axis="y", length=0)
        if self.x_ticks:
            ax.set_xticks(list(self.x_ticks), list(self.x_ticks.values()))
