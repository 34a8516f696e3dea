"""The marks that charts are made of."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection

from probmath.display.annotations import Notes
from probmath.display.chart import Chart, Mark
from probmath.display.labels import DPI, real, width
from probmath.display.series import Points, as_floats
from probmath.display.style import INK, MUTED, PAPER

_GUIDE: dict[str, Any] = {"lw": 0.9, "ls": (0, (4, 3))}


@dataclass
class Line(Mark):
    """A series under its name. `dash` is "-", "--" or "none"."""

    name: str
    points: Points
    color: str
    _: KW_ONLY
    dash: str = "-"
    steps: bool = False
    dots: bool = False

    def __post_init__(self) -> None:
        self.floats = as_floats(self.points)

    def paint(self, ax: Axes, notes: Notes) -> None:
        xs, ys = self.floats
        (line,) = ax.plot(
            xs,
            ys,
            color=self.color,
            lw=2 if len(xs) < 400 else 1.2,
            ls=self.dash,
            drawstyle="steps-post" if self.steps else "default",
            marker="o" if self.dots or len(xs) == 1 else "",
            ms=4.5 if len(xs) < 60 else 2.5,
            gid="series",
        )
        if notes.samples is not None:
            notes.samples[self.key_name()] = line

    def key_name(self) -> str:
        return str(self.name)

    def label(self, ax: Axes, notes: Notes) -> None:
        """Name the line at its end, or at its peak if it is a hump that dies away."""
        (xs, ys), (bottom, top) = self.floats, ax.get_ylim()
        seen = np.flatnonzero((ys >= bottom) & (ys <= top))
        if not len(seen) or notes.samples:
            return
        end, peak = seen[-1], seen[np.argmax(ys[seen])]
        last_x = max(np.max(line.get_xdata()) for line in ax.lines if line.get_gid() == "series")
        if peak > seen[0] and ax.get_yscale() == "linear" and 0 <= ys[end] < ys[peak] / 10:
            notes.near(self.name, xs[peak], ys[peak], self.color)
        elif xs[end] < last_x:
            notes.near(self.name, xs[end], ys[end], self.color)
        else:
            notes.at_right(ax, self.name, ys[end], self.color)

    def tell(self, chart: Chart) -> str:
        ys = self.floats[1]
        finite = np.flatnonzero(np.isfinite(ys))
        picks = {*finite[np.linspace(0, len(finite) - 1, 5).astype(int)]}
        picks.add(finite[np.argmax(ys[finite].astype(np.float32))])  # ties survive rounding noise
        stops = (self.points[index] for index in sorted(picks))
        told = ", ".join(f"{chart.y_text(y)} at {chart.x_text(x)}" for x, y in stops)
        return f"{self.name or chart.y}: {told}"


@dataclass
class Overlay(Mark):
    """A curve, or dots, to hold against what is under it. It is named on its right shoulder."""

    name: str
    floats: np.ndarray
    color: str
    dots: bool = False

    def paint(self, ax: Axes, notes: Notes) -> None:
        xs, ys = self.floats
        ax.plot(xs, ys, "o" if self.dots else "-", color=self.color, ms=4.5, lw=1.8)
        shoulder = np.flatnonzero(ys >= 0.6 * np.nanmax(ys))[-1]
        notes.near(self.name, xs[shoulder], ys[shoulder], self.color)


@dataclass
class Band(Mark):
    """The area between two lines."""

    text: str
    low: np.ndarray
    high: np.ndarray
    color: str

    def paint(self, ax: Axes, notes: Notes) -> None:
        xs, lows = self.low
        area = ax.fill_between(xs, lows, self.high[1], color=self.color, alpha=0.15, lw=0)
        if notes.samples is None:
            notes.at_right(ax, self.text, self.high[1][-1], self.color)
        else:
            notes.samples[self.key_name()] = area

    def key_name(self) -> str:
        return str(self.text)

    def tell(self, chart: Chart) -> str:
        low, high = (chart.y_text(edge[1][-1]) for edge in (self.low, self.high))
        return f"{self.text} ends at {low} to {high}"


@dataclass
class Area(Mark):
    """The area under part of a line."""

    text: str
    line: Line
    start: float
    end: float

    def paint(self, ax: Axes, notes: Notes) -> None:
        (xs, ys), color = self.line.floats, self.line.color
        under = np.linspace(max(self.start, xs.min()), min(self.end, xs.max()), 200)
        tops = ys[np.searchsorted(xs, under, "right") - 1]
        tops = tops if self.line.steps else np.interp(under, xs, ys)
        ax.fill_between(under, tops, color=color, alpha=0.25, lw=0)
        middle = float(np.average(under, weights=np.abs(tops) + 1e-300))
        notes.near(self.text, middle, float(np.interp(middle, under, tops)), color)

    def tell(self, chart: Chart) -> str:
        return f"{self.text} from {chart.x_text(self.start)} to {chart.x_text(self.end)}"


@dataclass
class Bars(Mark):
    """Upright bars, `gap` apart. Their `values` are written above them, if all have room."""

    floats: np.ndarray
    fills: Sequence[str]
    gap: float
    half_width: float
    values: Sequence[str] = ()

    def paint(self, ax: Axes, notes: Notes) -> None:
        half = self.half_width
        shapes = [
            [(at - half, 0), (at - half, top), (at + half, top), (at + half, 0)]
            for at, top in self.floats.T
        ]
        smooth = len(shapes) <= 80
        ax.add_collection(PolyCollection(shapes, fc=self.fills, lw=0, gid="bars", aa=smooth))

    def finish(self, ax: Axes, notes: Notes) -> None:
        room = self.gap * ax.bbox.width * 72 / DPI / np.ptp(ax.get_xlim())
        on_end = max((width(text, 8.5) for text in self.values), default=0) >= room - 2
        if not on_end or (notes.narrow and room > 11):
            for text, (at, top) in zip(self.values, self.floats.T, strict=False):
                notes.above(ax, text, at, top, on_end)


@dataclass
class Label(Mark):
    """Text in the clearest spot near a place, or in the right margin if it has none."""

    text: str
    place: tuple[float, float] | None
    color: str

    def paint(self, ax: Axes, notes: Notes) -> None:
        if self.place:
            notes.near(self.text, *self.place, self.color)
        else:
            notes.at_right(ax, self.text, 0, self.color)


@dataclass
class Across(Mark):
    text: str
    level: object

    def paint(self, ax: Axes, notes: Notes) -> None:
        ax.axhline(real(self.level), color=MUTED, **_GUIDE)
        if not notes.narrow:
            notes.at_right(ax, self.text, real(self.level), MUTED)

    def finish(self, ax: Axes, notes: Notes) -> None:
        if notes.narrow:
            along = [(share, 0) for share in (0.99, 0.01, 0.75, 0.25, 0.5)]
            xs = (ax.transAxes - ax.transData).transform(along)[:, 0]
            notes.near_any(self.text, [(x, real(self.level)) for x in xs], MUTED)

    def tell(self, chart: Chart) -> str:
        return f"{self.text} at {chart.y_text(self.level)}"


@dataclass
class Upright(Mark):
    text: str
    position: object
    color: str = MUTED

    def paint(self, ax: Axes, notes: Notes) -> None:
        ax.axvline(real(self.position), color=self.color, **_GUIDE)
        notes.at_top(ax, self.text, real(self.position))

    def tell(self, chart: Chart) -> str:
        return f"{self.text} at {chart.x_text(self.position)}"


@dataclass
class Point(Mark):
    text: str
    x: object
    y: object

    def paint(self, ax: Axes, notes: Notes) -> None:
        x, y = real(self.x), real(self.y)
        ax.plot(x, y, "o", c=INK, mec=PAPER, ms=7.5, zorder=4, clip_on=False)
        notes.near(self.text, x, y, INK)

    def tell(self, chart: Chart) -> str:
        return f"{self.text} at ({chart.x_text(self.x)}, {chart.y_text(self.y)})"
