"""Figures made of cells: a hundred tries, and a table coloured by its values."""

import math
from collections.abc import Mapping
from dataclasses import replace
from itertools import accumulate, pairwise
from numbers import Integral
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.colors import to_rgb
from matplotlib.patches import Patch, Rectangle

from probmath.core.exact.errors import InputError
from probmath.core.exact.numbers import NotANumberError, exact_expression, whole
from probmath.display.keys import Key
from probmath.display.labels import (
    DPI,
    LINE,
    SIZE,
    height,
    listing,
    real,
    spread,
    value_text,
    width,
    wrap,
)
from probmath.display.picture import NARROW, Picture, blank_page, wide_and_narrow
from probmath.display.style import INK, MUTED, PAPER, SERIES, Colors, ink_for, ink_on, mix, palette

MAX_CELLS = 10_000
_STRIDES = [step * 10**power for power in range(6) for step in (1, 2, 5)]


def grid(
    title: str, groups: Mapping[str, Any], *, cells: int | None = None, colors: Colors = None
) -> Picture:
    """100 cells (or `cells`), shared out by chances that add up to 1, or by counts.

    A group that ends part of the way through a cell gets just that part of it.
    """
    amounts = {label: exact_expression(amount) for label, amount in groups.items()}
    total = sum(amounts.values())
    if any(real(amount) < 0 for amount in amounts.values()) or not total:
        raise InputError("A grid needs groups whose chances or counts are 0 or more.")
    if total != 1 and (total != int(total) or cells not in (None, total)):
        raise InputError(
            f"The groups add up to {value_text(total, False)}. Give chances that add up to 1, "
            "or counts that add up to the number of cells."
        )
    count = whole(cells or (100 if total == 1 else total), "The number of cells", 1, MAX_CELLS)
    sizes = {label: amount * count / total for label, amount in amounts.items()}
    color = palette(groups, colors)
    root = math.ceil(math.sqrt(count))
    columns = next((n for n in range(root, 2 * root + 1) if count % n == 0), root)
    rows = math.ceil(count / columns)
    pitch = min(22, 220 / rows, 300 / columns)
    notes = {
        label: f"{_cells_text(size)} of {count:,}"
        + (f" ({value_text(size / count)})" if count != 100 else "")
        for label, size in sizes.items()
    }
    names = {label: wrap(label, 150, bold=True) for label in groups}
    room = [height(name) + 18 for name in names.values()]
    natural = columns * pitch + 24
    natural += max(max(width(names[label], bold=True), width(notes[label])) for label in groups)
    tall = max(rows * pitch, sum(room))

    ends = [real(end) for end in accumulate(sizes.values())]
    spans = dict(zip(groups, pairwise([0.0, *ends]), strict=True))

    def paint_cells(ax: Axes, left: float, pitch: float) -> None:
        side = 0.88 * pitch
        for label, (start, end) in spans.items():
            shapes = []
            for cell in range(int(start), math.ceil(end) if end > start else 0):
                x, top = left + cell % columns * pitch, cell // columns * pitch
                x0, x1 = x + side * max(start - cell, 0), x + side * min(end - cell, 1)
                shapes.append([(x0, top), (x1, top), (x1, top + side), (x0, top + side)])
            ax.add_collection(PolyCollection(shapes, fc=color[label], lw=0), autolim=False)

    def paint(ax: Axes) -> None:
        left = (blank_page(ax)[0] - natural) / 2
        paint_cells(ax, left, pitch)
        wanted = [
            (min((a + b) / 2, count - 1) // columns + 0.44) * pitch for a, b in spans.values()
        ]
        for label, middle, y in zip(groups, wanted, spread(wanted, room, 0, tall), strict=True):
            x, line = left + columns * pitch + 24, y + height(names[label]) / 2 - 8
            if sizes[label] and abs(y - middle) < 15:
                ax.plot([x - 22, x - 15, x - 5], [middle, middle, y], color=color[label], lw=1)
            ax.text(x, line, names[label], color=ink_for(color[label]), weight="bold")
            ax.text(x, line + 12, notes[label])

    def with_names_below() -> Picture:
        small = min(pitch, NARROW / columns)
        numbers = max(map(width, notes.values()))
        below = [wrap(label, NARROW - numbers - 26, bold=True) for label in groups]
        across = max(columns * small, max(width(name, bold=True) for name in below) + numbers + 26)
        tops = [*accumulate((height(name) + 4 for name in below), initial=rows * small + 8)]

        def paint(ax: Axes) -> None:
            left = (blank_page(ax)[0] - across) / 2
            paint_cells(ax, (NARROW - columns * small) / 2, small)
            for label, name, top in zip(groups, below, tops, strict=False):
                ax.add_artist(Rectangle((left, top), 10, 10, fc=color[label], lw=0))
                line, ink = top + height(name) - 3.5, ink_for(color[label])
                ax.text(left + 15, line, name, color=ink, weight="bold")
                ax.text(left + across - 2, line, notes[label], ha="right")

        return Picture(title, "", paint, height=tops[-1] - 4, width=across, kind="grid")

    parts = listing([f"{label}: {note}" for label, note in notes.items()])
    wide = Picture(title, f"A grid of {count:,} cells. {parts}", paint, kind="grid")
    return replace(wide, height=tall, width=natural, narrow=with_names_below)


def heatmap(
    title: str,
    cells: Mapping[Any, Any],
    *,
    x: str,
    y: str,
    percent: bool = True,
    downwards: bool = False,
    colors: Colors = None,
) -> Picture:
    """A table from {(x, y): value}, shaded by size, or coloured by name if values are words."""
    values = dict(cells.items())
    if not values or not all(isinstance(key, tuple) and len(key) == 2 for key in values):
        raise InputError("A heatmap takes a dict from pairs to values, like {(1, 2): 0.5}.")
    xs, ys = (_in_order([key[side] for key in values]) for side in (0, 1))
    if len(xs) * len(ys) > 25 * MAX_CELLS:
        raise InputError(f"A heatmap is drawn with up to {25 * MAX_CELLS:,} cells.")
    try:
        sizes = {key: real(value) for key, value in values.items()}
    except NotANumberError:
        texts = {key: str(value) for key, value in values.items()}
        legend = palette(sorted(set(texts.values())), colors)
        fills = {key: legend[text] for key, text in texts.items()}
        tally = list(texts.values())
        summary = listing([f"{name} in {tally.count(name):,} cells" for name in sorted(legend)])
    else:
        texts = {key: value_text(value, percent) for key, value in values.items()}
        low, high = min(0, *sizes.values()), max(sizes.values())
        ramp = [mix("#f3f7f6", mix(SERIES["green"], INK, 0.3), n / 32) for n in range(33)]
        fills = {key: ramp[round(32 * (sizes[key] - low) / (high - low or 1))] for key in sizes}
        legend = {
            value_text(float(f"{low + (high - low) * n / 32:.4g}"), percent): ramp[n]
            for n in range(0, 33, 8)
        }
        summary = f"Largest {texts[max(sizes, key=lambda key: sizes[key])]}"
    tall = min(max(26 * len(ys), 90), 260)
    column, row = ({name: index for index, name in enumerate(names)} for names in (xs, ys))
    entries = listing([f"({a}, {b}): {texts[a, b]}" for a in xs for b in ys if (a, b) in texts], 25)
    description = f"A table of {x} against {y}. {summary}. {entries}"

    def laid_out(narrow: bool) -> Picture:
        sides = [wrap(name, 60) if narrow else str(name) for name in ys]
        room = NARROW - 24 - max(map(width, sides))
        heads = [wrap(name, room / len(xs) - 4) if narrow else str(name) for name in xs]
        bare = {key: text.removesuffix("%") for key, text in texts.items()}
        ways = [(texts, SIZE, 4), (texts, 8.5, 2), (bare, 8.5, 2)] if narrow else [(texts, SIZE, 4)]
        for written, size, padding in ways:
            needed = (max(width(text, size) for text in set(written.values())) + padding) * len(xs)
            if annotated := len(ys) <= 16 and needed <= (room if narrow else 420):
                break
        unit = "Cells in %" if annotated and written != texts else ""
        key = Key([*legend] if narrow and not annotated else [], room)

        def paint(ax: Axes) -> None:
            image = np.ones((len(ys), len(xs), 3))
            for (across, up), fill in fills.items():
                image[row[up], column[across]] = to_rgb(fill)
            edges = (np.arange(len(names) + 1) - 0.5 for names in (xs, ys))
            lines = PAPER if max(len(xs), len(ys)) <= 30 else "none"
            ax.pcolormesh(*edges, image, ec=lines, lw=0.6)
            length, gap = (room, 3) if narrow else (ax.bbox.width * 72 / DPI - 70, 10)
            fit_across = max(int(length // (max(map(width, heads)) + gap)), 1)
            for axis, names, shown, most in (
                (ax.xaxis, xs, heads, fit_across),
                (ax.yaxis, ys, sides, 16),
            ):
                stride = next(n for n in _STRIDES if len(names) <= n * most)
                first = next(
                    (i for i, n in enumerate(names[:stride]) if _is_multiple(n, stride)), 0
                )
                axis.set_ticks(range(first, len(names), stride), shown[first::stride])
            ax.set(xlabel=x, ylabel=y)
            ax.yaxis.set_inverted(downwards)
            ax.tick_params(length=0)
            ax.spines[:].set_visible(False)
            samples = {name: Patch(color=fill, label=name) for name, fill in legend.items()}
            if annotated:
                ax.text(1, 1.02, unit, ha="right", va="bottom", c=MUTED, transform=ax.transAxes)
                for (across, up), text in written.items():
                    ink = ink_on(fills[across, up])
                    ax.text(
                        column[across], row[up], text, ha="center", va="center", c=ink, size=size
                    )
            elif narrow:
                key.paint(ax, samples)
            else:
                ax.legend(
                    handles=[*samples.values()],
                    loc="upper left",
                    bbox_to_anchor=(1, 1),
                    handlelength=1,
                )

        least = needed + 60 if annotated and not narrow else 0
        extra = 36 + key.height + LINE * bool(unit) + max(map(height, heads)) - LINE
        return Picture(title, description, paint, height=tall + extra, width=least, kind="heatmap")

    return wide_and_narrow(laid_out)


def _cells_text(size: Any) -> str:
    """Printed by `percent`, which never rounds 99.999 up to 100, or 0.001 down to 0."""
    return f"{int(size):,}" if size.is_Integer else value_text(size / 100, places=2).rstrip("%")


def _is_multiple(name: object, stride: int) -> bool:
    return isinstance(name, Integral) and int(name) % stride == 0


def _in_order(names: list[Any]) -> list[Any]:
    """Numbers in rising order; anything else as it was first given."""
    names = list(dict.fromkeys(names))
    try:
        return sorted(names, key=real)
    except ValueError:
        return names
