"""Carry a teacher's choice of slides into a new edition, and leave the rest to the book."""

from collections.abc import Sequence

from nbformat import NotebookNode

from probmath.course.folder.edition import slide_settings
from probmath.course.folder.placing import counterpart


def carry_slides(
    old: Sequence[NotebookNode], new: Sequence[NotebookNode], shipped: dict[str, object]
) -> None:
    """`old` holds the book's cells as the teacher left them, and `shipped` what they once had."""
    by_id = {cell.id: place for place, cell in enumerate(new)}
    for index, cell in enumerate(old):
        now, was = slide_settings(cell), shipped.get(cell.get("id", ""))
        was = was if isinstance(was, dict) else {}
        changed = {key: now.get(key, "") for key in now | was if now.get(key) != was.get(key)}
        place = by_id.get(cell.get("id"))
        if place is None and changed:
            place = counterpart(old, index, new)
        if place is not None and (merged := slide_settings(new[place]) | changed):
            kept = {key: value for key, value in merged.items() if value != ""}
            # The old cell gets them too, because it stays if its text was edited.
            cell.metadata["slideshow"] = new[place].metadata["slideshow"] = kept
