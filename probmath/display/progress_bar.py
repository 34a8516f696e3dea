"""A progress bar for a long calculation."""

from collections.abc import Callable

import ipywidgets as widgets

from probmath.display.explorer import show_widget


def progress(label: str) -> Callable[[float], None]:
    """Show a bar, and return the function that moves it: call it with the fraction done."""
    bar, readout = widgets.IntProgress(max=100), widgets.Label("0%")
    still = {"text/plain": f"{label} (a progress bar shows here while the cell runs)"}
    show_widget(widgets.HBox([widgets.Label(label), bar, readout]), still)

    def report(fraction_done: float) -> None:
        # Whole percents, so that however often this is called, few messages are sent.
        bar.value = int(100 * fraction_done)
        readout.value = "done" if bar.value == 100 else f"{bar.value}%"

    return report
