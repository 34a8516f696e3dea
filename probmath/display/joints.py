"""A joint density from above: stronger where it is higher, with its margins along two edges."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap

from probmath.core.chance.joint import Joint
from probmath.core.exact.errors import InputError
from probmath.core.exact.names import match_name
from probmath.core.exact.numbers import exact_expression
from probmath.display.annotations import Notes
from probmath.display.chart import Chart, Mark
from probmath.display.densities import outline, tallest
from probmath.display.labels import real, value_text
from probmath.display.picture import POCKET, Picture
from probmath.display.style import HIT, MUTED, PAPER, Colors, ink_for, mix, palette

_CELLS = 500
_MARGIN, _GAP = 0.2, 0.02  # as shares of the main axes

Range = tuple[float, float]


@dataclass
class Field(Mark):
    """Heights over a grid, as depth of colour. Where they are 0, the paper shows."""

    xs: np.ndarray
    ys: np.ndarray
    heights: np.ndarray
    color: str

    def paint(self, ax: Axes, notes: Notes) -> None:
        tones = [mix(self.color, PAPER, 0.92), mix(self.color, PAPER, 0.15)]
        inside = self.heights[self.heights > 0]
        is_flat = np.allclose(inside, inside[0], atol=0)  # all at full depth, it would hide a tint
        ax.imshow(
            np.ma.masked_less_equal(self.heights, 0),
            cmap=LinearSegmentedColormap.from_list("", tones, 24),
            vmin=0,
            vmax=np.quantile(inside, 0.99) * (4 if is_flat else 1),
            extent=(self.xs[0], self.xs[-1], self.ys[0], self.ys[-1]),
            origin="lower",
            aspect="auto",
        )
        if not self.heights.all():
            ax.contour(self.xs, self.ys, self.heights > 0, [0.5], colors=[MUTED], linewidths=0.7)

    def label(self, ax: Axes, notes: Notes) -> None:
        ax.grid(False)
        ax.locator_params(nbins=7)
        ax.spines["left"].set_visible(True)
        ax.tick_params(axis="y", length=3.5)


@dataclass
class Region(Mark):
    """The part of a field where an event happens, tinted and edged."""

    text: str
    field: Field
    inside: np.ndarray
    color: str

    def paint(self, ax: Axes, notes: Notes) -> None:
        xs, ys = self.field.xs, self.field.ys
        if self.inside.any():
            ax.contourf(xs, ys, self.inside, [0.5, 1.5], colors=[self.color], alpha=0.35)
            ax.contour(xs, ys, self.inside, [0.5], colors=[self.color], linewidths=1.5)
        rows, columns = np.nonzero(self.inside if self.inside.any() else self.field.heights)
        middle = np.argmin(np.hypot(rows - rows.mean(), columns - columns.mean()))
        notes.near(self.text, xs[columns[middle]], ys[rows[middle]], self.color)


@dataclass
class Margin(Mark):
    """Densities of one variable, {name: (outline, colour)}, along the top (0) or the right (1)."""

    side: int
    view: Range
    curves: dict[str, tuple[np.ndarray, str]]

    def paint(self, ax: Axes, notes: Notes) -> None:
        strip = ax.inset_axes([(0, 1 + _GAP, 1, _MARGIN), (1 + _GAP, 0, _MARGIN, 1)][self.side])
        fill = strip.fill_betweenx if self.side else strip.fill_between
        for floats, color in self.curves.values():
            fill(*floats, color=color, alpha=0.2, lw=0)
            strip.plot(*(floats[::-1] if self.side else floats), color=color, lw=1.5)
        up = (0, 1.08 * max(tallest(floats) for floats, _ in self.curves.values()))
        strip.set(xlim=up if self.side else self.view, ylim=self.view if self.side else up)
        strip.set_axis_off()
        for row, (name, (_, color)) in enumerate(reversed(self.curves.items())):
            away = 3 + 12 * row
            strip.annotate(
                name,
                (1, 0.5) if self.side else (0.5, 1),
                (away, 0) if self.side else (0, away),
                xycoords="axes fraction",
                textcoords="offset points",
                rotation=-90 * self.side,
                rotation_mode="anchor",
                ha="center",
                va="bottom",
                color=ink_for(color),
            )


@dataclass
class Cut(Mark):
    """The line on which x (side 0) or y (side 1) is held at a value."""

    side: int
    value: float
    color: str

    def paint(self, ax: Axes, notes: Notes) -> None:
        (ax.axhline if self.side else ax.axvline)(self.value, color=self.color, lw=1.8)


def joint(
    title: str,
    density: Joint,
    *,
    x: str | None = None,
    y: str | None = None,
    highlight: Mapping[str, str] | None = None,
    margins: bool = True,
    given: Mapping[str, Any] | None = None,
    colors: Colors = None,
) -> Picture:
    """A density of two variables. `highlight` is {name: an event, such as "x > y + 0.4"}.

    `given={"x": "1/2"}` cuts it there, and draws the slice, scaled to area 1, in the margin.
    """
    if not isinstance(density, Joint):
        raise InputError("This draws a Density of two variables. For a table, use draw.heatmap.")
    if given and (not isinstance(given, Mapping) or len(given) > 1):
        raise InputError('A slice holds one variable at one value, like given={"x": "1/2"}.')
    names = [str(variable) for variable in density.variables]
    views = [(low - (high - low) / 40, high + (high - low) / 40) for low, high in density.window()]
    xs, ys = (np.linspace(*view, _CELLS) for view in views)
    grid = np.meshgrid(xs, ys)
    events = highlight or {}
    color = palette([*events, "slice"], {"slice": "miss", **(colors or {})})
    field = Field(xs, ys, np.nan_to_num(density.heights(*grid)), MUTED if events else HIT)
    regions = [
        Region(
            f"{name}: {value_text(density.prob(event))}",
            field,
            density.where(event)(*grid) & (field.heights > 0),
            color[name],
        )
        for name, event in events.items()
    ]
    chart = Chart(_axis(x, names[0]), _axis(y, names[1]), x_range=views[0], y_range=views[1])
    chart = chart.add(field, *regions)
    spans = [f"from {chart.x_text(a)} to {chart.x_text(b)}" for a, b in density.window()]
    told = [f"The joint density of {chart.x}, {spans[0]}, and {chart.y}, {spans[1]}"]
    told += ["Stronger colour is denser", *(region.text for region in regions)]

    edges: list[dict[str, tuple[Any, str]]] = [
        {f"{name} alone": (density.marginal(name), MUTED)} if margins else {} for name in names
    ]
    for typed, value in (given or {}).items():
        side = names.index(match_name(typed, names, "variable"))
        held = f"{names[side]} = {exact_expression(value)}"
        name = f"{names[1 - side]} given {names[side]} = {value_text(value, False)}"
        edges[1 - side][name] = (density.given(held), color["slice"])
        chart = chart.add(Cut(side, real(value), color["slice"]))
    for side, (edge, view) in enumerate(zip(edges, views, strict=True)):
        curves = {name: (outline(one, *view), tone) for name, (one, tone) in edge.items()}
        chart = chart.add(Margin(side, view, curves)) if curves else chart
        told += [f"{name} is {_peak(floats)}" for name, (floats, _) in curves.items()]
    return chart.picture(title, ". ".join(told), height=300, page=POCKET, kind=None)


def _axis(label: str | None, variable: str) -> str:
    """An axis always names its variable, since events and margins go by that name."""
    label = label or variable
    return label if variable in re.findall(r"\w+", label) else f"{label} ({variable})"


def _peak(floats: np.ndarray) -> str:
    xs, ys = floats
    top = np.flatnonzero(ys >= (1 - 1e-6) * np.nanmax(ys))
    # To the nearest hundredth of the view, or so, which is all that the eye can read.
    places = 2 - round(np.log10(np.ptp(xs)))
    first, last = (value_text(round(float(xs[top[end]]), places) + 0, False) for end in (0, -1))
    if first == last:
        return f"highest at {first}"
    flat = len(top) == top[-1] - top[0] + 1
    return f"highest from {first} to {last}" if flat else f"highest at {first} and at {last}"
