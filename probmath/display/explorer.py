"""Controls over a figure, which leave a still picture behind when the notebook is stored."""

import html
import traceback
from base64 import b64encode
from collections.abc import Callable
from io import BytesIO
from typing import Any

import ipywidgets as widgets
from IPython.display import display
from matplotlib.figure import Figure
from PIL import Image

from probmath.core.exact.errors import InputError
from probmath.display.control_widgets import build, setting
from probmath.display.controls import described
from probmath.display.picture import Picture, image_bundle, screen_width
from probmath.display.sweep import sweep
from probmath.display.tables import markdown

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
# A slider's box has a label for screen readers only, and its advice may wrap.
_CSS = """<style>
.probmath-controls .widget-text > .widget-label {display: none}
.probmath-controls [role=alert] {display: block; line-height: 1.4}
</style>"""
# The cell alone would fail in a new kernel, which has not run the cells above it.
_HINT = "To move the controls, choose Run ▸ Run All Cells in JupyterLab."

_live: list["Explorer"] = []


class Explorer:
    """`controls` maps keywords to widgets, and `offered` to what those were built from.

    `error` is what the last redraw raised, if anything.
    """

    def __init__(self, draw: Callable[..., object], controls: dict[str, object]) -> None:
        self.offered = {name: described(name, spec) for name, spec in controls.items()}
        self.controls = {name: build(control) for name, control in self.offered.items()}
        self.description = ""
        self.error: Exception | None = None
        self.draw = draw
        self._figure = Figure()
        self._frame: Image.Image | None = None
        self._markdown = ""
        self._image = widgets.HTML()
        self._notes = widgets.Output()
        self.redraw()
        # The browser holds back a control's changes while the kernel is busy, then sends only
        # the latest. Redrawing inside the observer is therefore what drops stale frames.
        for control in self.controls.values():
            control.observe(self.redraw, "value")

    def sweep(self) -> dict[str, list[str]]:
        """Try both ends of each control, and raise any error. This is for tests."""
        return sweep(self)

    def __repr__(self) -> str:
        return f"Explorer, set to {self.settings()}. {self.description}"

    def _ipython_display_(self) -> None:
        """Show two widgets, each with what should stand in for it in a stored notebook.

        Jupyter shows one form of each output, so a picture and its formula cannot share one.
        """
        panel = widgets.GridBox(
            [
                part
                for control in self.controls.values()
                for part in (widgets.Label(control.tooltip), control)
            ],
            layout={
                "grid_template_columns": "max-content minmax(200px, 420px)",
                "grid_gap": "0 1em",
            },
        ).add_class("probmath-controls")
        for control in self.controls.values():
            control.layout.width = "auto"
        top = widgets.VBox([widgets.HTML(_CSS, layout={"display": "none"}), panel, self._image])
        hint = markdown(f"Shown for {self.settings()}. {_HINT}")
        still = {"text/markdown": f"{self._markdown}\n\n*{hint}*".strip()}
        if self._frame:
            show_widget(top, *image_bundle(self._frame, repr(self)))
            show_widget(self._notes, still | {"text/plain": f"Shown for {self.settings()}."})
        else:
            show_widget(widgets.VBox([top, self._notes]), still | {"text/plain": repr(self)})

    def settings(self) -> str:
        return ", ".join(f"{c.tooltip}: {setting(c)}" for c in self.controls.values())

    def redraw(self, _change: object = None) -> None:
        self.error = None
        try:
            result = self.draw(**{name: control.value for name, control in self.controls.items()})
            self._show(result if isinstance(result, tuple) else (result,))
        except InputError as error:
            self.error = error
            self._show((str(error),))
        except Exception as error:
            # Jupyter sends a widget's errors to its log, where no reader would look.
            self.error = error
            self._show((f"{type(error).__name__}: {error}",))
            report = {"output_type": "stream", "name": "stderr", "text": traceback.format_exc()}
            self._notes.outputs = (report,)
            raise

    def _show(self, things: tuple[object, ...]) -> None:
        pictures = [thing for thing in things if isinstance(thing, Picture)]
        if len(pictures) > 1:
            raise TypeError("An explorer shows one picture: join several with side_by_side.")
        notes = [thing for thing in things if not (thing is None or isinstance(thing, Picture))]
        self._frame = pictures[0].render(self._figure) if pictures else None
        self._markdown = "\n\n".join(map(markdown, notes))
        self.description = "\n".join(map(str, [*pictures, *notes]))
        self._image.value = _image_tag(self._frame, str(pictures[0])) if self._frame else ""
        data = {"text/markdown": self._markdown, "text/plain": self.description}
        output = {"output_type": "display_data", "data": data, "metadata": {}}
        self._notes.outputs = (output,) if notes else ()


def explore(draw: Callable[..., object], /, **controls: object) -> Explorer:
    """Call `draw` with a value from each control, again whenever one moves, and show the result.

    `draw` returns a Picture, a sentence, a formula or a table, or a tuple of them.
    """
    _live.append(Explorer(draw, controls))
    return _live[-1]


def live_explorers() -> list[Explorer]:
    """Every explorer made in this kernel, oldest first."""
    return list(_live)


def show_widget(widget: Any, still: dict[str, Any], metadata: dict[str, Any] | None = None) -> Any:
    """Show a widget, with what stands in for it once its kernel is gone; return the handle.

    JupyterLab would show an error in place of the still, but for the extension in labextension/.
    """
    view = {WIDGET_VIEW: widget._repr_mimebundle_()[WIDGET_VIEW]}
    return display(still | view, metadata=metadata, raw=True, display_id=True)  # type: ignore[no-untyped-call]


def _image_tag(frame: Image.Image, alt: str) -> str:
    """The Image widget has no alt text. A fine JPEG takes a quarter of the time of a PNG."""
    file = BytesIO()
    frame.save(file, "jpeg", quality=95, subsampling=0)
    encoded = b64encode(file.getvalue()).decode()
    return (
        f'<img class="widget-image" alt="{html.escape(alt)}" width="{screen_width(frame)}" '
        f'style="max-width: 100%" src="data:image/jpeg;base64,{encoded}">'
    )
