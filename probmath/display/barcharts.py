"""Horizontal bars, plain and stacked."""

from collections.abc import Iterable, Mapping
from itertools import accumulate
from typing import Any

from matplotlib.axes import Axes
from matplotlib.patches import Patch, Rectangle

from probmath.core.exact.errors import InputError
from probmath.core.exact.numbers import exact_expression
from probmath.display.annotations import BACKING
from probmath.display.keys import Key
from probmath.display.labels import DPI, LINE, height, listing, real, value_text, width, wrap
from probmath.display.picture import NARROW, Picture, wide_and_narrow
from probmath.display.style import (
    INK,
    PAPER,
    SERIES,
    Colors,
    ink_for,
    ink_on,
    label_axis,
    palette,
)

MAX_ROWS = 60
_NARROW_NAME = 110


def bars(
    title: str,
    values: Mapping[Any, Any],
    *,
    x: str = "Chance",
    percent: bool = True,
    places: int = 1,
    up_to: object = None,
    colors: Colors = None,
) -> Picture:
    """Bars from {label: value}, or from {series: {label: value}} to compare series."""
    several = any(hasattr(value, "items") for value in values.values())
    series = {name: dict(row.items()) for name, row in values.items()} if several else {"": values}
    labels = _row_labels(label for row in series.values() for label in row)
    color = palette(series, colors) if several else palette(labels, colors, SERIES["green"])
    sizes = [real(value) for row in series.values() for value in row.values()]
    low, high = min(0, *sizes), max(0, *sizes)
    high = (
        max(high, real(up_to)) if up_to is not None else 1 if percent and 0.5 < high < 1 else high
    )
    texts = {
        (name, label): value_text(value, percent, places)
        for name, row in series.items()
        for label, value in row.items()
    }
    parts = [f"{label}{several * f', {name}'}: {text}" for (name, label), text in texts.items()]
    order = {label: index for index, label in enumerate(labels)}

    def laid_out(narrow: bool) -> Picture:
        rows = _Rows(labels, 14 * len(series) + 9, narrow)
        key = Key([*series] if narrow and several else [], rows.room - 30)
        thick = (14 if several else 15) / rows.pitch

        def paint(ax: Axes) -> None:
            rows.frame(ax, x, percent, (low, high if high > low else 1))
            for index, (name, row) in enumerate(series.items()):
                for label, value in row.items():
                    y = rows.middles[order[label]] + (index - (len(series) - 1) / 2) * thick
                    fill, size = color[name if several else label], real(value)
                    ax.add_artist(Rectangle((0, y - thick / 2), size, thick * 0.92, fc=fill, lw=0))
                    text = texts[name, label]
                    if several and not narrow and label == next(iter(row)):
                        text += f"  {name}"
                    ink = ink_for(fill) if several else INK
                    ax.annotate(text, (max(size, 0), y), (4, 0), color=ink, **_BESIDE)
            key.paint(ax, {name: Patch(color=color[name]) for name in key.names})

        tall = rows.height + key.height + 40
        return Picture(title, f"Bars of {x}. {listing(parts)}", paint, height=tall, kind="bars")

    return wide_and_narrow(laid_out)


def stacked(
    title: str,
    rows: Mapping[Any, Any],
    *,
    x: str = "Chance",
    percent: bool = True,
    ticks: Mapping[Any, Any] | None = None,
    span: tuple[str, Any, Any] | None = None,
    totals: Mapping[Any, str] | None = None,
    colors: Colors = None,
) -> Picture:
    """Bars from {row: {segment: value}}; a list of (segment, value) pairs can repeat a segment.

    `ticks` is {position: text}, `span` is (text, start, end), and `totals` is {row: text}.
    """
    labels = _row_labels(rows)
    parts = {
        row: [(name, exact_expression(value)) for name, value in _pairs(segments)]
        for row, segments in rows.items()
    }
    if any(real(value) < 0 for row in parts.values() for _, value in row):
        raise InputError("Negative values cannot be stacked.")
    color = palette((name for row in parts.values() for name, _ in row), colors)
    ends = {row: [0.0, *accumulate(real(value) for _, value in parts[row])] for row in parts}
    marks = {real(position): str(text) for position, text in (ticks or {}).items()}
    high = max(*(row[-1] for row in ends.values()), *marks, real(span[2]) if span else 0) or 1
    order = list(dict.fromkeys(name for row in parts.values() for name, _ in row))
    told = [
        f"{row}: "
        + " + ".join(f"{name} {value_text(value, percent)}" for name, value in parts[row])
        + (f" ({totals[row]})" if totals and row in totals else "")
        for row in parts
    ]
    description = f"Stacked bars of {x}. {listing(told)}" + (f". Marked: {span[0]}" if span else "")

    def laid_out(narrow: bool) -> Picture:
        frame = _Rows(labels, 26, narrow)
        key, pitch = Key(order, frame.room - 30), frame.pitch
        columns = max(1, int(340 // (30 + max((width(str(name)) for name in order), default=0))))
        thick = 20 / pitch

        def paint(ax: Axes) -> None:
            frame.frame(ax, x, percent, (0, high))
            if marks:
                ax.set_xticks(list(marks), list(marks.values()))
            for y, row in zip(frame.middles, parts, strict=True):
                for (name, value), start in zip(parts[row], ends[row], strict=False):
                    corner = (start, y - thick / 2)
                    edge = 1 if real(value) > high / 100 else 0
                    ax.add_artist(
                        Rectangle(corner, real(value), thick, fc=color[name], ec=PAPER, lw=edge)
                    )
                ax.annotate((totals or {}).get(row, ""), (ends[row][-1], y), (4, 0), **_BESIDE)
            if span:
                text, start, end = span[0], real(span[1]), real(span[2])
                ax.set_ylim(top=-0.5 - 26 / pitch)
                above = -0.5 - 6 / pitch
                ax.plot([start, end], [above, above], "|-", color=INK, lw=1, ms=7, clip_on=False)
                ax.annotate(text, (start, above), (3, 11), **_BESIDE)
            samples = {name: Patch(color=color[name], label=str(name)) for name in order}
            if narrow:
                key.paint(ax, samples)
            else:
                ax.legend(handles=[*samples.values()], ncols=columns, bbox_to_anchor=(0, 1), **_KEY)

        def finish(ax: Axes) -> None:
            scale = ax.bbox.width * 72 / DPI / high
            for y, row in zip(frame.middles, parts, strict=True):
                for (name, value), start in zip(parts[row], ends[row], strict=False):
                    # With ticks of its own, the axis is not in the units of the values.
                    amount = "" if marks else value_text(value, percent)
                    options = (f"{name} {amount}".strip(), amount)
                    text = next((t for t in options if width(t, 8.5) + 4 < real(value) * scale), "")
                    middle, ink = start + real(value) / 2, ink_on(color[name])
                    ax.text(middle, y, text, c=ink, size=8.5, ha="center", va="center")

        tall = frame.height + 46 + 26 * bool(span)
        tall += key.height if narrow else 15 * -(-len(order) // columns)
        return Picture(title, description, paint, height=tall, finish=finish, kind="stacked")

    return wide_and_narrow(laid_out)


_BESIDE: dict[str, Any] = {"textcoords": "offset points", "va": "center", "annotation_clip": False}
_KEY: dict[str, Any] = {"loc": "lower left", "handlelength": 1, "borderpad": 0, "columnspacing": 1}


def _pairs(segments: Any) -> Any:
    return segments.items() if hasattr(segments, "items") else segments


def _row_labels(given: Iterable[Any]) -> list[Any]:
    labels = list(dict.fromkeys(given))
    if not 1 <= len(labels) <= MAX_ROWS:
        raise InputError(f"A bar chart has from 1 to {MAX_ROWS} rows, not {len(labels):,}.")
    return labels


class _Rows:
    """Rows at least `least` points apart, named at the left, or on top if that leaves no room.

    One unit down the axes is `pitch` points. `room` is the width left for a narrow chart's bars.
    """

    def __init__(self, labels: list[Any], least: float, narrow: bool) -> None:
        short = all(width(str(label)) <= _NARROW_NAME for label in labels)
        self.names = [wrap(label, 175 if short or not narrow else 80) for label in labels]
        widest, tallest = max(map(width, self.names)), max(map(height, self.names))
        self.on_top = narrow and (widest > _NARROW_NAME or tallest > 2 * LINE)
        self.room = NARROW - (10 if self.on_top else widest + 7)
        if self.on_top:
            self.names = [wrap(label, self.room - 45) for label in labels]
        self.pitch = least if self.on_top else max(least, tallest + 6)
        heads = [height(name) + 2 if self.on_top else 0 for name in self.names]
        self.middles = [row + down / self.pitch for row, down in enumerate(accumulate(heads))]
        self.height = self.pitch * len(labels) + sum(heads)

    def frame(self, ax: Axes, label: str, percent: bool, limits: tuple[float, float]) -> None:
        ax.set(xlim=limits, ylim=(self.middles[-1] + 0.6, -0.5))
        # Plain text costs a fraction of what a tick does, and explorers redraw these often.
        ax.yaxis.set_visible(False)
        for y, name in zip(self.middles, self.names, strict=True):
            if self.on_top:
                lift = (3, height(name) / 2 - 2)
                ax.annotate(name, (limits[0], y - 0.5), lift, bbox=BACKING, **_BESIDE)
            else:
                ax.annotate(name, (limits[0], y), (-7, 0), ha="right", **_BESIDE)
        ax.spines["left"].set_position("zero")
        ax.locator_params(axis="x", nbins=5, steps=[1, 2, 2.5, 5, 10])
        ax.grid(True, axis="x")
        label_axis(ax.xaxis, label, percent)
