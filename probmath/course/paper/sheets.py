"""Worksheets and their key, for printing."""

from collections.abc import Sequence
from pathlib import Path

from probmath.course.exercise import Exercise
from probmath.course.paper.typesetter import require_typesetter, typeset
from probmath.course.worksheet import deal_sheets

_LAYOUT = Path(__file__).with_name("sheet.typ")


def printed(
    chosen: Sequence[Exercise], variants: object, seed: object, name: str, paper: str, hints: bool
) -> dict[Path, bytes]:
    """Each PDF to write, by its path inside the output folder."""
    sheets, start = deal_sheets(chosen, variants, seed, name)
    require_typesetter()
    from probmath.course.paper.questions import key, sheet

    bodies = {f"{name}-key": key(sheets, start, paper)}
    bodies |= {title: sheet(title, entries, paper, hints) for title, entries in sheets.items()}
    return {
        Path(f"{title}.pdf"): typeset(_LAYOUT, body, own_fonts=True)
        for title, body in bodies.items()
    }
