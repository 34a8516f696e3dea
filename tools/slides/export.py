"""Write decks with nbconvert's slides exporter, beside the files that they all need."""

# nbformat and nbconvert have no type annotations.
# mypy: disable-error-code="no-untyped-call, no-any-return"

import shutil
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from nbconvert import SlidesExporter
from nbformat import NotebookNode, from_dict

from probmath.course.folder.files import parse, read_bytes
from probmath.course.manifest import BOOK, PAGES
from tools.generated import SOLUTIONS
from tools.npm import package
from tools.slides.outline import Outline, Slide

LECTURES = [page for page in PAGES if page.number or page.label == "E"]
_HERE = Path(__file__).parent
_BORROWED = {
    "reveal.js": [
        "LICENSE",
        "dist/reveal.js",
        "dist/reveal.css",
        "dist/plugin/notes.js",
        "css/theme/fonts/source-sans-pro/*",
    ],
    "katex": ["LICENSE", "dist/katex.min.*s", "dist/fonts/*.woff2"],
}


def write_deck(notebook: Path, folder: Path) -> tuple[Path, list[str]]:
    """The deck, and what is amiss in it. `copy_assets` makes it work."""
    outline = Outline(parse(read_bytes(notebook)), notebook.parent, _solutions())
    cells = [cell for slide in outline.slides for cell in _cells(slide)]
    resources = {"title": outline.title or notebook.stem}
    slides = from_dict({"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": cells})
    html, _ = _exporter().from_notebook_node(slides, resources)
    folder.mkdir(parents=True, exist_ok=True)
    deck = folder / f"{notebook.stem}.html"
    deck.write_text(html, encoding="utf-8")
    return deck, outline.problems


def copy_assets(folder: Path) -> None:
    shutil.copytree(_HERE / "static", folder / "assets", dirs_exist_ok=True)
    for name, patterns in _BORROWED.items():
        source = package(name)
        for file in (file for pattern in patterns for file in source.glob(pattern)):
            target = folder / "assets" / name / file.relative_to(source)
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, target)


def _cells(slide: Slide) -> Iterator[NotebookNode]:
    """One for each part, so that each is a child of the slide, which fit.js can move."""
    yield _cell(slide.heading, slide.kind)
    if slide.notes:
        yield _cell("".join(slide.notes), "notes")
    in_fragment = False  # nbconvert would put a plain cell inside the fragment before it
    for html, waits in slide.parts:
        in_fragment |= waits
        yield _cell(html, "fragment") if in_fragment else _cell(f"<div>{html}</div>", "-")


def _cell(html: str, kind: str) -> NotebookNode:
    metadata = {"raw_mimetype": "text/html", "slideshow": {"slide_type": kind}}
    return from_dict({"cell_type": "raw", "source": html, "metadata": metadata})


@cache
def _exporter() -> SlidesExporter:
    return SlidesExporter(template_file=str(_HERE / "deck.html.j2"), optimistic_validation=True)


@cache
def _solutions() -> dict[str, str]:
    return {cell.id: cell.source for cell in parse(read_bytes(BOOK / SOLUTIONS)).cells}
