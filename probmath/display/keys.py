"""A key above a narrow chart, which has no room for names beside what is drawn."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.transforms import offset_copy

from probmath.display.labels import SIZE, height, width, wrap


@dataclass
class Key:
    """Names, in as many columns as fit in `room` points."""

    names: list[Any]
    room: float
    sample: float = 9  # the length of each name's sample

    def __post_init__(self) -> None:
        gaps = self.sample + 14
        self.texts = [wrap(name, self.room - gaps) for name in self.names]
        widest = max(map(width, self.texts), default=0)
        self.columns = max(1, int((self.room + 8) // (widest + gaps)))
        rows = sorted(map(height, self.texts), reverse=True)[:: self.columns]
        self.height = sum(rows) + 2 * len(rows) + 4 * bool(rows)

    def paint(self, ax: Axes, samples: Mapping[Any, Artist], above: float = 0) -> None:
        """Put the key `above` points over the top left of the axes."""
        if self.names:
            figure: Any = ax.figure
            # Matplotlib fills a column at a time, and a reader goes along the rows.
            order = sorted(range(len(self.names)), key=lambda index: index % self.columns)
            ax.legend(
                [samples[self.names[index]] for index in order],
                [self.texts[index] for index in order],
                ncols=self.columns,
                loc="lower left",
                bbox_to_anchor=(0, 1),
                bbox_transform=offset_copy(ax.transAxes, figure, 0, above + 5, "points"),
                borderaxespad=0,
                borderpad=0,
                columnspacing=0.9,
                handlelength=self.sample / SIZE,
                handletextpad=0.5,
                labelspacing=0.35,
            )
