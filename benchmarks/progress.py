"""Time `probmath progress` on classes of 30 and 300 who have answered the whole book.

Each student has every chapter, without its outputs. Of their answers, 75% are right, 24.5% are
a listed mistake, and the rest are numbers that nobody else gave. Exits with 1 if a student costs
half as much again, in time or memory, in the larger class.
"""

import json
import random
import sys
import tempfile
from pathlib import Path

from timing import measure

from probmath import exercise
from probmath.course.cells import answer_source, read_answer_cell
from probmath.course.folder import report
from probmath.course.folder.marker import Marker
from probmath.course.folder.progress import standing
from probmath.course.manifest import BOOK, CHAPTERS

SIZES = (30, 300)


def enrol(folder: Path) -> None:
    dice = random.Random(1)
    for page in CHAPTERS.values():
        notebook = json.loads((BOOK / page.file).read_bytes())
        slots = []
        for cell in notebook["cells"]:
            cell.get("outputs", []).clear()
            if (typed := read_answer_cell("".join(cell["source"]))) and typed.seed is None:
                entry = exercise(typed.id)
                right = entry.problem.model_answer
                slip = str(entry.mistakes[0][0]) if entry.mistakes else right
                slots.append((cell, entry.id, right, slip))
        for student in range(max(SIZES)):
            for cell, id, right, slip in slots:
                (text,) = dice.choices([right, slip, f"{dice.random():.6f}"], [75, 24.5, 0.5])
                cell["source"] = answer_source(id, None, text)
            path = folder / f"student-{student:03}" / page.file
            path.parent.mkdir(exist_ok=True)
            path.write_text(json.dumps(notebook))


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        enrol(Path(folder))
        students = sorted(Path(folder).iterdir())
        small, large = (
            measure(
                lambda n=n: len(
                    report.for_class([standing(s, m) for m in [Marker()] for s in students[:n]])
                )
            )
            for n in SIZES
        )
    print(f"{SIZES[0]} students: {small}\n{SIZES[1]} students: {large}")
    most = 1.5 * SIZES[1] / SIZES[0]
    grew = large.seconds > most * small.seconds or large.megabytes > most * max(1, small.megabytes)
    sys.exit(int(grew or large.answer is None))


if __name__ == "__main__":
    main()
