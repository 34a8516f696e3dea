"""Mark the answers in saved notebooks afresh. No cell is run, and no stored verdict is read."""

import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from probmath.core.exact.errors import InputError
from probmath.core.exact.limits import TooBigError
from probmath.core.exact.numbers import brief
from probmath.core.exact.work import work_limit
from probmath.course.exercise import Exercise
from probmath.course.folder.attempts import attempts_in
from probmath.course.folder.files import parse, read_bytes
from probmath.course.folder.marker import Marker, Result
from probmath.course.folder.update import OLD_FILES
from probmath.course.manifest import PAGES

READER_SECONDS = 120
_FEW = 3  # as many other notebooks as a reader may keep beside one chapter


@dataclass
class Standing:
    """One reader's best result on each exercise that they tried, and what was left out.

    `unknown` has the ids that name no exercise, and `reworded` those whose question on the sheet
    is no longer the teacher's.
    """

    name: str
    results: dict[str, Result] = field(default_factory=dict)
    skipped: list[tuple[Path, str]] = field(default_factory=list)
    unknown: set[str] = field(default_factory=set)
    reworded: set[str] = field(default_factory=set)


def readers_in(folder: Path) -> list[Path]:
    """The folder itself, if it is a reader's. In a class's, each folder or sheet is a student."""
    if not folder.exists():
        raise InputError(f"There is no folder {folder}.")
    if (folder / "submitted").is_dir() and (folder / "source").is_dir():  # nbgrader's course
        return readers_in(folder / "submitted")
    if not any(notebooks_in(folder)):
        raise InputError(f"{folder} has no notebooks.")
    entries = [] if folder.is_file() else sorted(filter(_is_current_work, folder.iterdir()))
    readers = [entry for entry in entries if entry.is_dir() or _is_notebook(entry.name)]
    chapters = [entry for entry in readers if entry.name in {page.file for page in PAGES}]
    others = sum(any(notebooks_in(entry)) for entry in readers if entry not in chapters)
    # One student in a class may have handed in a chapter under its own name.
    is_a_class = others > _FEW if len(chapters) == 1 else others and not chapters
    return readers if is_a_class else [folder]


def notebooks_in(path: Path) -> Iterator[Path]:
    if _is_notebook(path.name) and not path.is_dir():
        yield path
    for parent, folders, names in os.walk(path):
        folders[:] = sorted(name for name in folders if _is_current_work(Path(name)))
        files = (Path(parent, name) for name in sorted(names) if _is_notebook(name))
        yield from filter(_is_current_work, files)


def standing(reader: Path, marker: Marker, tick: Callable[[], object] = bool) -> Standing:
    """`tick` is called often, so that a long run can show that it is moving."""
    found = Standing(reader.name if reader.is_dir() else reader.stem)
    paths = list(notebooks_in(reader))
    if not paths:
        found.skipped.append((reader, "it has no notebooks"))
    try:
        with work_limit(READER_SECONDS):
            for path in paths:
                _add(path, found, marker, tick)
    except TooBigError:
        found.skipped.append((reader, f"only part was marked, in {READER_SECONDS} seconds"))
    return found


def _add(path: Path, found: Standing, marker: Marker, tick: Callable[[], object]) -> None:
    tick()
    try:
        cells = parse(read_bytes(path)).cells
    except InputError as error:
        found.skipped.append((path, str(error)))
        return
    texts = {cell.get("id"): cell.source for cell in cells}
    for cell in attempts_in(cells, partial(_find, marker, found.unknown)):
        for attempt in (attempt for attempt in cell.attempts if attempt.text != ""):
            tick()
            latest, is_current = marker.result(attempt, texts.get(f"question-{attempt.id}", ""))
            if not is_current:
                found.reworded.add(attempt.id)
            if latest.status != "unanswered":
                so_far = found.results.get(attempt.id, latest)
                found.results[attempt.id] = max(latest, so_far, key=_merit)


def _find(marker: Marker, unknown: set[str], id: str, seed: object) -> Exercise:
    try:
        entry = marker.find(id)
    except InputError:
        unknown.add(brief(id))
        raise
    return entry.variant(seed)


def _is_notebook(name: str) -> bool:
    return name.lower().endswith(".ipynb")


def _is_current_work(path: Path) -> bool:
    return not path.name.startswith((".", "__MACOSX", "__pycache__", OLD_FILES))


def _merit(result: Result) -> tuple[int, bool]:
    return result.earned, result.status != "unread"
