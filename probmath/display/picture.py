"""A figure that knows how to describe itself, and is painted only when it is shown."""

from base64 import b64encode
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, replace
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple

import matplotlib.style
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import LogFormatter
from matplotlib.transforms import Bbox
from PIL import Image

from probmath.core.exact.errors import InputError
from probmath.display.labels import DPI, wrap
from probmath.display.sheet import blank_axes, fit, fit_narrow
from probmath.display.style import INK, STYLE, label_axis

PAGE = 500
POCKET = 360  # a page for a figure with little on it
NARROW = 296  # the room in a narrow picture, whose smallest text is 10 pixels high on a phone
MARGIN, _NARROW_MARGIN = 10, 2
_TITLE_SIZE, _TITLE_LINE = 11, 14
_GUTTER = 10
_SCREEN_DPI = 100

Paint = Callable[[Axes], object]


@dataclass(frozen=True, repr=False)
class Picture:
    """A titled figure. `paint(ax)` draws it, and `description` gives its numbers in words.

    `height`, the least `width` and the usual width, `page`, are in points. `finish(ax)` runs
    once the margins are settled, for labels that must know how much room they have. Pictures
    of one `kind` set up their axes alike, so each can be painted on the axes of the last.
    `narrow()` lays the picture out anew, if it needs that to fit in `NARROW` points.
    """

    title: str
    description: str
    paint: Paint
    _: KW_ONLY
    height: float = 230
    width: float = 0
    finish: Paint | None = None
    beside: tuple["Picture", ...] = ()
    page: float = PAGE
    kind: str | None = None
    narrow: Callable[[], "Picture"] | None = None

    def __post_init__(self) -> None:
        if not (isinstance(self.title, str) and self.title.strip()):
            raise InputError("A figure starts with its title: a sentence that states its point.")

    def __repr__(self) -> str:
        own = f"{_sentence(self.title)} {_sentence(self.description)}".strip()
        return " ".join([own, *map(repr, self.beside)])

    def render(self, figure: Figure | None = None, *, narrow: bool = False) -> Image.Image:
        """Paint on a new figure, or more quickly on one that has been painted before.

        A `narrow` picture is laid out for a phone, with its panels one above another.
        """
        figure = figure or Figure()
        panels = (self, *self.beside)
        if narrow:
            rows = [[panel._narrowed()] for panel in panels]
            share, margin = NARROW + 2.0 * _NARROW_MARGIN, _NARROW_MARGIN
        else:
            rows, share, margin = [[*panels]], {1: self.page, 2: 290}.get(len(panels), 220), MARGIN
        frames = _frames(rows, share, margin)
        page = max(frame.box.x1 for frame in frames) + margin
        tall = max(frame.box.y1 for frame in frames) + MARGIN
        with matplotlib.style.context(["default", STYLE]):
            axes = blank_axes(figure, (page, tall), [panel.kind for panel in panels])
            for (panel, title, top, box), ax in zip(frames, axes, strict=True):
                place = (box.x0 / page, (tall - top) / tall)
                figure.text(*place, title, va="top", size=_TITLE_SIZE, weight="bold")
                upright = np.array([(box.x0, tall - box.y1), (box.x1, tall - box.y0)])
                panel._paint_within(ax, Bbox(upright * DPI / 72), narrow)
            canvas: Any = figure.canvas
            canvas.draw()
        image = Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB")
        # Where the text is, for `darken`.
        inked = [
            text.get_window_extent() for ax in axes for text in ax.texts if text.get_color() == INK
        ]
        boxes = [(b.x0, image.height - b.y1, b.x1 + 1, image.height - b.y0 + 1) for b in inked]
        image.info["inked"] = [tuple(map(int, box)) for box in boxes]
        return image

    def _narrowed(self) -> "Picture":
        return replace(self.narrow(), title=self.title) if self.narrow else self

    def save(self, path: str | Path) -> None:
        """Write the picture as a PNG file."""
        if Path(path).suffix.lower() != ".png":
            raise InputError("A picture is saved as a PNG: end the file's name with .png.")
        Path(path).write_bytes(small_png(self.render()))

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, Any], dict[str, Any]]:
        return image_bundle(self.render(), repr(self))

    def _paint_within(self, ax: Axes, box: Bbox, narrow: bool) -> None:
        ax.set_position(box.transformed(ax.figure.transFigure.inverted()))
        self.paint(ax)
        for axis in (ax.xaxis, ax.yaxis):
            if isinstance(axis.get_major_formatter(), LogFormatter):  # it would need mathtext
                label_axis(axis, axis.get_label_text(), percent=False)
        if ax.axison:
            (fit_narrow if narrow else fit)(ax)
        if self.finish:
            self.finish(ax)


class _Frame(NamedTuple):
    """Where a panel's title starts and its body goes, in points from the page's top left."""

    panel: Picture
    title: str
    top: float
    box: Bbox


def _frames(rows: list[list[Picture]], share: float, margin: float) -> list[_Frame]:
    frames, top = [], float(MARGIN)
    for row in rows:
        rooms = [max(share - 2 * margin, panel.width) for panel in row]
        titles = [
            wrap(panel.title, room, _TITLE_SIZE, bold=True)
            for panel, room in zip(row, rooms, strict=True)
        ]
        body = top + 12 + _TITLE_LINE * max(title.count("\n") + 1 for title in titles)
        left, tall = margin, max(panel.height for panel in row)
        for panel, title, room in zip(row, titles, rooms, strict=True):
            frames.append(_Frame(panel, title, top, Bbox.from_bounds(left, body, room, tall)))
            left += room + 2 * margin + _GUTTER
        top = body + tall + 2 * _GUTTER
    return frames


def side_by_side(*pictures: Picture) -> Picture:
    """Two or three pictures in a row, each under its own title."""
    panels = [panel for picture in pictures for panel in (picture, *picture.beside)]
    if not 2 <= len(panels) <= 3:
        raise InputError(f"Two or three pictures fit side by side, not {len(panels)}.")
    first, *rest = (replace(panel, beside=()) for panel in panels)
    return replace(first, beside=tuple(rest))


def wide_and_narrow(laid_out: Callable[[bool], Picture]) -> Picture:
    """The picture `laid_out(False)`, which is `laid_out(True)` on a phone."""
    return replace(laid_out(False), narrow=lambda: laid_out(True))


def blank_page(ax: Axes) -> tuple[float, float]:
    """Turn axes into a page measured in points from its top left; return its width and height."""
    across, down = ax.bbox.width * 72 / DPI, ax.bbox.height * 72 / DPI
    ax.set_axis_off()
    ax.set_xlim(0, across)
    ax.set_ylim(down, 0)
    return across, down


def screen_width(image: Image.Image) -> int:
    return image.width * _SCREEN_DPI // DPI


def image_bundle(image: Image.Image, text: str) -> tuple[dict[str, Any], dict[str, Any]]:
    data = {"image/png": b64encode(small_png(image)).decode(), "text/plain": text}
    return data, {"image/png": {"width": screen_width(image), "alt": text}}


def small_png(image: Image.Image) -> bytes:
    file = BytesIO()
    image.quantize(128, Image.Quantize.MEDIANCUT).save(file, "png", optimize=True)
    return file.getvalue()


def _sentence(text: str) -> str:
    text = " ".join(text.split())
    return text if text[-1:] in ("", ".", "?", "!") else text + "."
