"""Worksheets and their key, for printing."""

from collections.abc import Sequence
from pathlib import Path

from probmath.core.exact.errors import InputError
from probmath.course.exercise import Exercise


def printed(
    chosen: Sequence[Exercise], variants: object, seed: object, name: str, paper: str, hints: bool
) -> dict[Path, bytes]:
    """Each PDF to write, by its path inside the output folder."""
    raise InputError("This version cannot write a PDF.")
