"""Labels on a chart that keep clear of each other and of what is drawn."""

from dataclasses import dataclass, field
from itertools import product

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.text import Annotation
from matplotlib.transforms import Bbox

from probmath.display.labels import DPI, height, spread, width, wrap
from probmath.display.style import INK, PAPER, ink_for

_POINT = DPI / 72
BACKING = {
    "fc": PAPER,
    "lw": 0,
    "pad": 1,
}
_DIRECTIONS = [(1, 1), (-1, 1), (0, 1), (1, -1), (-1, -1), (1, 0), (-1, 0), (0, -1)]
_NARROW_RIGHT = 56

Place = tuple[float, float]
Spot = tuple[Place, int, tuple[int, int]]  # so many points from a place, in this direction


def fits_at_right(text: object) -> bool:
    """Whether a narrow chart can spare the margin that this label needs."""
    wrapped = wrap(text, _NARROW_RIGHT)
    return width(wrapped) <= _NARROW_RIGHT and wrapped.count("\n") < 2


@dataclass
class Notes:
    """Add labels while painting; `settle` moves them apart once the margins are fixed."""

    narrow: bool = False
    samples: dict[str, Artist] | None = None  # of the lines, if a key names them
    right: list[Annotation] = field(default_factory=list)
    top: list[Annotation] = field(default_factory=list)
    loose: list[tuple[str, list[Place], str]] = field(default_factory=list)
    taken: list[Bbox] = field(default_factory=list)

    def at_right(self, ax: Axes, text: object, y: float, color: str) -> None:
        if text != "":
            room = _NARROW_RIGHT if self.narrow else 110
            note = _note(ax, wrap(text, room), (1, y), (12, 0), color)
            note.xycoords = ax.get_yaxis_transform()
            self.right.append(note)

    def at_top(self, ax: Axes, text: object, x: float) -> None:
        text = wrap(text, 95 if self.narrow else 130)
        note = _note(ax, text, (x, 1), (0, 3 + height(text) / 2), INK)
        note.xycoords = ax.get_xaxis_transform()
        note.set_horizontalalignment("center")
        self.top.append(note)

    def above(self, ax: Axes, text: str, x: float, y: float, on_end: bool = False) -> None:
        """Put a value on top of a bar. Call this only once the margins are fixed."""
        wide, tall = (10, width(text, 8.5) + 3) if on_end else (width(text, 8.5), 12)
        note = _note(ax, text, (x, y), (0, 2 + tall / 2), INK)
        note.set(ha="center", size=8.5, bbox=BACKING, rotation=90 * on_end)
        across, up = ax.transData.transform((x, y))
        corner = across - wide / 2 * _POINT
        self.taken.append(Bbox.from_bounds(corner, up, wide * _POINT, tall * _POINT))

    def near(self, text: object, x: float, y: float, color: str) -> None:
        self.near_any(text, [(x, y)], color)

    def near_any(self, text: object, places: list[Place], color: str) -> None:
        if text != "":
            self.loose.append((wrap(text, 78 if self.narrow else 130), places, color))

    def settle(self, ax: Axes) -> None:
        ax.get_xlim()  # brings the autoscaled limits, and so transData, up to date
        box = ax.bbox
        wanted = [ax.get_yaxis_transform().transform(n.xy)[1] / _POINT for n in self.right]
        sizes = [height(note.get_text()) + 1 for note in self.right]
        places = spread(wanted, sizes, box.y0 / _POINT - 4, box.y1 / _POINT + 6)
        for note, start, y in zip(self.right, wanted, places, strict=True):
            note.xyann = (12, y - start)
            if abs(y - start) > 3:
                xs = box.x1 + _POINT * np.array([3, 10])
                ends = ax.transAxes.inverted().transform(np.c_[xs, [start * _POINT, y * _POINT]])
                tone = note.get_color()
                ax.plot(*ends.T, c=tone, lw=0.6, transform=ax.transAxes, clip_on=False)
        wanted = [ax.get_xaxis_transform().transform(n.xy)[0] / _POINT for n in self.top]
        sizes = [width(note.get_text()) + 8 for note in self.top]
        places = spread(wanted, sizes, box.x0 / _POINT - 20, box.x1 / _POINT + 4)
        for note, start, x in zip(self.top, wanted, places, strict=True):
            note.xyann = (x - start, note.xyann[1])
        drawn = _drawn_points(ax) if self.loose else np.empty((0, 2))
        for text, anchors, color in self.loose:
            options = product(anchors, (4, 14, 28, 50), _DIRECTIONS)
            self.taken.append(_place(ax, text, [*options], color, drawn, self.taken))
        for notes in (self.right, self.top, self.loose, self.taken):
            notes.clear()


def _note(
    ax: Axes, text: str, xy: tuple[float, float], offset: tuple[float, float], color: str
) -> Annotation:
    return ax.annotate(
        text,
        xy,
        offset,
        textcoords="offset points",
        va="center",
        color=ink_for(color),
        annotation_clip=False,
    )


def _drawn_points(ax: Axes) -> np.ndarray:
    """Points along every line and round every bar, in pixels."""
    paths = [line.get_transform().transform_path(line.get_path()) for line in ax.lines]
    for shapes in ax.collections:
        if shapes.get_gid() == "bars":
            paths += [ax.transData.transform_path(path) for path in shapes.get_paths()]
    points = [path.interpolated(max(1, 400 // len(path))).vertices for path in paths if len(path)]
    return np.concatenate([np.empty((0, 2)), *map(np.asarray, points)])


def _place(
    ax: Axes, text: str, options: list[Spot], color: str, drawn: np.ndarray, taken: list[Bbox]
) -> Bbox:
    """Write `text` in the clearest of these spots, with a leader if that is not close by."""
    anchors = {xy: ax.transData.transform(xy) for xy in {option[0] for option in options}}
    half = np.array([width(text) + 4, height(text) + 2]) * _POINT / 2

    def spot(xy: Place, reach: int, direction: tuple[int, int]) -> Bbox:
        centre = anchors[xy] + np.array(direction) * (half + reach * _POINT)
        return Bbox([centre - half, centre + half])

    def clutter(option: Spot) -> float:
        box = spot(*option)
        outside = not (ax.bbox.contains(*box.min) and ax.bbox.contains(*box.max))
        crossed = int(np.all((drawn > box.min) & (drawn < box.max), axis=1).sum())
        overlaps = sum(box.overlaps(other) for other in taken)
        return 1000 * (outside + overlaps) + 100 * bool(crossed) + min(crossed, 400) + option[1]

    xy, reach, direction = min(options, key=clutter)
    anchor, box = anchors[xy], spot(xy, reach, direction)
    across, up = (box.min + half - anchor) / _POINT
    note = _note(ax, text, xy, (across, up), color)
    note.set(ha="center", bbox=BACKING)
    if reach > 4 and not any(other.padded(2).contains(*anchor) for other in taken):
        ends = ax.transAxes.inverted().transform([anchor, np.clip(anchor, box.min, box.max)])
        ax.plot(*ends.T, color=ink_for(color), lw=0.6, transform=ax.transAxes)
    return box
