"""An explorer's controls as HTML form controls, which site/static/controls.js brings to life."""

import json
from html import escape
from itertools import groupby

from nbformat import NotebookNode
from nbformat.v4 import new_output

from probmath.display.controls import AnyControl, Choice, Control, TextBox, Tick


def is_explorer(cell: NotebookNode) -> bool:
    return any(
        output.get("data", {}).get("text/plain", "").startswith("Explorer, set to ")
        for output in cell.get("outputs", [])
    )


def has_picture(cell: NotebookNode) -> bool:
    return any("image/png" in output.get("data", {}) for output in cell.get("outputs", []))


def is_calculators(notebook: NotebookNode) -> bool:
    """Whether it has explorers and no picture, so that its code can run in a reader's browser."""
    return any(map(is_explorer, notebook.cells)) and not any(map(has_picture, notebook.cells))


def show(cell: NotebookNode, html: str) -> None:
    cell.outputs = [new_output("display_data", {"text/html": html})]


def data(value: object) -> str:
    """A value as the text of an attribute."""
    return escape(json.dumps(value, ensure_ascii=False, separators=(",", ":")))


def panel(prefix: str, controls: dict[str, AnyControl], *, typing: bool) -> str:
    """Disabled until its script runs. With `typing`, a slider's readout is a box to type in."""
    html = ""
    for are_ticks, names in groupby(controls, lambda name: isinstance(controls[name], Tick)):
        rows = "".join(_row(f"{prefix}-{name}", name, controls[name], typing) for name in names)
        html += f'<div class="ticks">{rows}</div>' if are_ticks else rows
    return f'<fieldset class="controls" aria-label="Controls" disabled>{html}</fieldset>'


def _row(id: str, name: str, control: AnyControl, typing: bool) -> str:
    # A browser would otherwise restore old settings beside the starting result.
    own = f'id="{id}" autocomplete="off"'
    if isinstance(control, Tick):
        field = f'<input type="checkbox" {own}{" checked" * control.start}>'
    elif isinstance(control, TextBox):
        field = _box(own, control.start)
    elif isinstance(control, Choice):
        options = "".join(
            f'<option value="{text}"{" selected" * (index == control.start)}>{text}</option>'
            for index, text in enumerate(escape(text) for text, _ in control.stops)
        )
        field = f"<select {own}>{options}</select>"
    else:
        field = _slider(own, control, typing)
    return (
        f'<div class="control" data-name="{name}">'
        f'<label for="{id}">{escape(str(control.label))}</label>'
        f'<span class="control-field">{field}</span>'
        '<span class="control-advice" role="alert"></span></div>'
    )


def _slider(own: str, control: Control, typing: bool) -> str:
    texts = [text for text, _ in control.stops]
    text, letters = texts[control.start], max(map(len, texts))
    handle = (
        f'<input type="range" {own} max="{len(texts) - 1}" value="{control.start}" '
        f'aria-valuetext="{escape(text)}" data-stops="{data(texts)}">'
    )
    if control.seconds:
        handle = f'<button type="button" data-seconds="{control.seconds}">Play</button>{handle}'
    if typing:
        label = escape(f"{control.label}, typed")
        return handle + _box(f'aria-label="{label}" autocomplete="off"', text)
    width = f"min-width: {max(5, letters + 1)}ch"
    return f'{handle}<span class="readout" aria-hidden="true" style="{width}">{escape(text)}</span>'


def _box(attributes: str, text: str) -> str:
    return (
        f'<input type="text" {attributes} value="{escape(text)}" maxlength="200" '
        'spellcheck="false" autocapitalize="off" enterkeyhint="done">'
    )
