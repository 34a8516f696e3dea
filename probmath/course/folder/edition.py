"""Which edition a reader's notebook came from, and which of its cells are the book's.

A reader's copy is stamped, in its metadata, with a fingerprint of the notebook that was copied
and of each of its cells, and with the book's choice of slides. Version 1 had no stamp, so its
fingerprints are in version_1.json.
"""

import hashlib
import json
from importlib.resources import files

from nbformat import NotebookNode

from probmath.course.folder.files import parse

_STAMP = "probmath"


def fingerprint(source: str) -> str:
    """Blind to what an editor changes by itself. `tools/book.py` makes ids the same way."""
    text = source.replace("\r\n", "\n").strip()
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:8]


def stamped(shipped: bytes) -> NotebookNode:
    """A notebook of the installed book, as a reader gets it."""
    notebook = parse(shipped)
    cells = " ".join(fingerprint(cell.source) for cell in notebook.cells)
    slides = {cell.id: how for cell in notebook.cells if (how := slide_settings(cell))}
    notebook.metadata[_STAMP] = {"edition": _edition(shipped), "cells": cells, "slides": slides}
    return notebook


def slide_settings(cell: NotebookNode) -> dict[str, object]:
    """Without the empty slide type that JupyterLab writes unasked."""
    how = cell.metadata.get("slideshow")
    return (
        {key: value for key, value in how.items() if value != ""} if isinstance(how, dict) else {}
    )


def book_slides(notebook: NotebookNode) -> dict[str, object]:
    """The slide settings that its cells had when the reader got it, by their ids."""
    match notebook.metadata.get(_STAMP):
        case {"slides": dict(slides)}:
            return slides
    return {}


def is_current(content: bytes, shipped: bytes) -> bool:
    return content == shipped or _stamp(parse(content), "edition") == _edition(shipped)


def book_prints(notebook: NotebookNode, name: str) -> set[str]:
    """The fingerprints of the cells that this notebook had when the reader got it."""
    if cells := _stamp(notebook, "cells"):
        return set(cells.split())
    ids = {cell.get("id", "")[:8] for cell in notebook.cells}
    certified = ids & {fingerprint(cell.source) for cell in notebook.cells}
    return certified | set(version_1().get(name, "").split())


def version_1() -> dict[str, str]:
    return dict(json.loads(files(__package__).joinpath("version_1.json").read_bytes()))


def _edition(shipped: bytes) -> str:
    return hashlib.sha256(shipped.replace(b"\r\n", b"\n")).hexdigest()[:16]


def _stamp(notebook: NotebookNode, field: str) -> str:
    stamp = notebook.metadata.get(_STAMP)
    return str(stamp.get(field, "")) if isinstance(stamp, dict) else ""
