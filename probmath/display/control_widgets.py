"""The widget for each kind of control."""

import html
from typing import Any

import ipywidgets as widgets
import traitlets

from probmath.core.exact.errors import InputError
from probmath.display.controls import AnyControl, Choice, Control, TextBox, Tick


class Slider(widgets.VBox):  # type: ignore[misc]
    """A handle, and a box that shows its value and takes a typed one.

    ipywidgets' own readout takes typing and ignores it.
    """

    value = traitlets.Any()
    tooltip = traitlets.Unicode()  # not sent: in the browser, a box with a tooltip fails to draw

    def __init__(self, control: Control, name: str) -> None:
        self.options = control.stops
        self._control = control
        self._placing = False
        self.handle = widgets.SelectionSlider(
            options=control.stops, readout=False, tooltip=name, layout={"flex": "1 1 0"}
        )
        letters = max(7, *(len(text) for text, _ in control.stops))
        self.box = widgets.Text(
            continuous_update=False, description=name, layout={"width": f"{letters + 3}ch"}
        )
        self.advice = widgets.HTML()
        row = [self.handle, self.box]
        if control.seconds:
            last, pause = len(control.stops) - 1, round(1000 * control.seconds)
            player = widgets.Play(control.start, max=last, interval=pause, show_repeat=False)
            player.layout.width = "76px"
            row.insert(0, player)
        super().__init__([widgets.HBox(row), self.advice], tooltip=name)
        self.index = control.start
        if control.seconds:
            # Linked in the browser, so a slow redraw drops frames and Pause still acts at once.
            widgets.jslink((player, "value"), (self.handle, "index"))
        self.handle.observe(self._dragged, "index")
        self.box.observe(self._typed, "value")
        self.observe(self._assigned, "value")

    @property
    def index(self) -> int:
        return int(self.handle.index)

    @index.setter
    def index(self, index: int) -> None:
        self._place(index, *self.options[index])

    @property
    def label(self) -> str:
        return str(self.box.value)

    def _place(self, index: int, text: str, value: Any, advice: str = "") -> None:
        self._placing = True
        try:
            self.handle.index, self.box.value = index, text
            self.advice.value = advice and f'<span role="alert">{html.escape(advice)}</span>'
            self.advice.layout.display = None if advice else "none"
            self.value = value
        finally:
            self._placing = False

    def _dragged(self, change: Any) -> None:
        if not self._placing:
            self.index = change.new

    def _assigned(self, change: Any) -> None:
        if not self._placing:
            self._place(*self._control.find(change.new))

    def _typed(self, change: Any) -> None:
        if self._placing:
            return
        try:
            found = self._control.read(change.new)
        except InputError as error:
            self._place(self.index, change.old, self.value, f"{error} It is still {change.old}.")
        else:
            self._place(*found)


def build(control: AnyControl) -> Any:
    """The widget for a control. Its `tooltip` holds the label."""
    if isinstance(control, Tick):
        return widgets.Checkbox(value=control.start, indent=False, tooltip=control.label)
    if isinstance(control, TextBox):
        return widgets.Text(value=control.start, continuous_update=False, tooltip=control.label)
    if isinstance(control, Choice):
        return widgets.Dropdown(options=control.stops, tooltip=control.label)
    return Slider(control, str(control.label))


def setting(control: Any) -> str:
    """What a control is set to, in words."""
    if isinstance(control, widgets.Checkbox):
        return "yes" if control.value else "no"
    return str(control.value if isinstance(control, widgets.Text) else control.label)
