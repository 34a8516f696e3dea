"""A Sphinx extension that shows each figure wide or narrow, and light or dark."""

import hashlib
from html import escape
from io import BytesIO
from pathlib import Path
from typing import Any

from nbformat import NotebookNode
from PIL import Image
from sphinx.application import Sphinx
from sphinx.util.logging import getLogger

from probmath.display.dark import darken, few_colours
from probmath.display.labels import DPI
from probmath.display.picture import Picture, screen_width
from tools.site import run
from tools.site.legibility import LEAST_TEXT, render_checked

# In CSS pixels: furo's column of text at its widest, and its margins on a phone.
_COLUMN, _MARGINS = 736, 32
_SMALLEST_POINTS = 8.5


def write(picture: Picture, folder: Path) -> dict[str, Any]:
    """Write the picture's four files, and return what `html` needs, and any text's faults."""
    (wide, faults), (narrow, narrow_faults) = (
        render_checked(picture, narrow=narrow) for narrow in (False, True)
    )
    least_width = min(wide.width * 72 / DPI * LEAST_TEXT / _SMALLEST_POINTS, _COLUMN)
    return {
        "alt": repr(picture),
        "narrow_below": round(least_width + _MARGINS),
        "wide": write_image(wide, folder),
        "narrow": write_image(narrow, folder),
        "faults": faults + [f"narrow, {fault}" for fault in narrow_faults],
    }


def write_image(image: Image.Image, folder: Path) -> dict[str, Any]:
    """Write a light and a dark PNG, named by content; return their names and size in CSS pixels."""
    width = screen_width(image)
    written: dict[str, Any] = {"width": width, "height": round(image.height * width / image.width)}
    light = few_colours(image)
    for theme, version in (("light", light), ("dark", darken(light))):
        file = BytesIO()
        version.save(file, "png")
        written[theme] = f"{hashlib.sha256(file.getvalue()).hexdigest()[:16]}.png"
        (folder / written[theme]).write_bytes(file.getvalue())
    return written


def html(written: dict[str, Any]) -> str:
    """Furo's classes hide one theme's picture, and a lazy image is not fetched while hidden."""

    def file(size: str, theme: str) -> str:
        image = written[size]
        return f'"{run.FOLDER}/{image[theme]}" width="{image["width"]}" height="{image["height"]}"'

    pictures = (
        f'<picture class="only-{theme}">'
        f'<source media="screen and (width < {written["narrow_below"]}px)" '
        f"srcset={file('narrow', theme)}>"
        f'<img loading="lazy" alt="{escape(written["alt"])}" src={file("wide", theme)}></picture>'
        for theme in ("light", "dark")
    )
    return f'<div class="book-figure">{"".join(pictures)}</div>'


FIGURES = run.Drawer(Picture, write, reads=("tools/site/legibility.py",))


def replace_figures(app: Sphinx, page: str, notebook: NotebookNode) -> None:
    drawn = run.drawn(FIGURES, page)
    for cell in (cell for cell in notebook.cells if cell.get("id") in drawn):
        stored = [output for output in cell.outputs if "image/png" in output.get("data", {})]
        for output, written in zip(stored, drawn[cell.id], strict=True):
            output.update(data={"text/html": html(written)}, metadata={})
            for fault in written["faults"]:
                getLogger(__name__).warning("%s: %.60s: %s", page, written["alt"], fault)


def setup(app: Sphinx) -> dict[str, bool]:
    run.register(app, FIGURES)
    app.connect("notebook-read", replace_figures)
    app.add_css_file("figures.css")
    return {"parallel_read_safe": True}
