"""Time an explorer's redraw against the same figure under `interact` with pyplot.

Both run in one in-process IPython shell, from a slider's change to an encoded PNG.
"""

import sys
import time
from statistics import median

import ipywidgets
import matplotlib
import matplotlib.pyplot as plt
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from matplotlib_inline.backend_inline import configure_inline_support
from sympy import Rational

from probmath import display as draw
from probmath.display.labels import DPI
from probmath.display.style import STYLE

TARGET = 2
SETTINGS = range(30, 70)


def bars(accuracy):
    factors = {"alone": 1, "Snow Cloak": "4/5", "paralysis": "3/4", "confusion": "1/2"}
    chances = {name: accuracy * Rational(factor) for name, factor in factors.items()}
    return draw.bars("Each condition takes its share", chances)


def lines(accuracy):
    series = {"hit": lambda n: 1 - (1 - accuracy) ** n, "miss": lambda n: (1 - accuracy) ** n}
    return draw.lines("Tries add up", series, over=range(11), x="Tries", dots=True)


def tree(accuracy):
    roll = {"hit": accuracy, "miss": 1 - accuracy}
    return draw.tree("Chances multiply", {"flinch": "57%", "no flinch": ("43%", roll)})


def under_interact(figure):
    """The slider of an `interact` that paints the same picture, at the same size, in pyplot."""
    size = [pixels / DPI for pixels in figure(Rational(1, 2)).render().size]

    def redraw(accuracy):
        picture = figure(Rational(accuracy, 100))
        with matplotlib.rc_context(STYLE):
            _, ax = plt.subplots(figsize=size, dpi=DPI)
            ax.set_title(picture.title)
            picture.paint(ax)
            if picture.finish:
                picture.finish(ax)
            plt.show()

    return ipywidgets.interact(redraw, accuracy=(0, 100)).widget.children[0]


def milliseconds(slider, trait, value):
    start = time.process_time()
    setattr(slider, trait, value)
    return 1000 * (time.process_time() - start)


def compare(figure):
    explorer = draw.explore(figure, accuracy=draw.chance(0))
    ours, theirs = [], []
    with capture_output():
        slider = under_interact(figure)
    for setting in SETTINGS:
        ours.append(milliseconds(explorer.controls["accuracy"], "index", setting))
        with capture_output() as shown:
            theirs.append(milliseconds(slider, "value", setting))
        assert explorer.description == str(figure(Rational(setting, 100)))
        assert any("image/png" in output.data for output in shown.outputs)
    return median(ours), median(theirs)


def main():
    backend = "module://matplotlib_inline.backend_inline"
    matplotlib.use(backend)
    shell = InteractiveShell.instance()
    shell.display_formatter.active_types = shell.display_formatter.format_types
    configure_inline_support(shell, backend)
    print(f"Median CPU time of {len(SETTINGS)} redraws; the target is {TARGET} times as fast.")
    ratios = []
    for figure in (bars, lines, tree):
        ours, theirs = compare(figure)
        ratios.append(theirs / ours)
        print(
            f"{figure.__name__:6} explore {ours:.0f} ms, interact {theirs:.0f} ms: {ratios[-1]:.2f}"
        )
    return 0 if min(ratios) >= TARGET else 1


if __name__ == "__main__":
    sys.exit(main())
