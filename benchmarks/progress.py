"""Time `probmath progress --csv` on classes of 30 and 300 who have answered the whole book.

Each student has every chapter, without its outputs. Of their answers, 75% are right, 20% are a
listed mistake, and 5% are numbers that nobody else gave. Exits with 1 if a student costs more, in
time or memory, in the larger class. Needs Linux.
"""

import csv
import json
import os
import random
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from probmath import exercises
from probmath.course.cells import answer_source, read_answer_cell
from probmath.course.manifest import BOOK, CHAPTERS

SIZES = (30, 300)
COMMAND = "import sys; from probmath.cli import main; sys.exit(main())"
POSED = {entry.id: entry.solution.parts for entry in exercises(further=True)}
RIGHT = {id: {label: p.model_answer for label, p in POSED[id].items()} for id in POSED}


def typed_for(id: str, dice: random.Random) -> str:
    (kind,) = dice.choices(["right", "listed", "new"], [75, 20, 5])
    lines = []
    for label, part in POSED[id].items():
        slip = dice.choice(part.mistakes)[0]
        text = {"right": RIGHT[id][label], "listed": slip, "new": f"{dice.random():.6f}"}[kind]
        lines.append(f"{label}) {text}" if label else str(text))
    return "\n".join(lines)


def enrol(folder: Path, size: int) -> None:
    for page in CHAPTERS.values():
        notebook = json.loads((BOOK / page.file).read_bytes())
        slots = []
        for cell in notebook["cells"]:
            cell.get("outputs", []).clear()
            if (typed := read_answer_cell("".join(cell["source"]))) and typed.seed is None:
                slots.append((cell, typed.id))
        for student in range(size):
            dice = random.Random(f"{student} {page.file}")
            for cell, id in slots:
                cell["source"] = answer_source(id, None, typed_for(id, dice))
            path = folder / f"student-{student:03}" / page.file
            path.parent.mkdir(exist_ok=True)
            path.write_text(json.dumps(notebook))


def cost(size: int) -> tuple[float, float]:
    """The whole command's CPU seconds and peak megabytes."""
    with tempfile.TemporaryDirectory() as folder:
        enrol(Path(folder), size)
        marks = Path(folder, "marks.csv")
        command = [sys.executable, "-c", COMMAND, "progress", folder, "--csv", str(marks)]
        child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _, status, used = os.wait4(child.pid, 0)
        assert status == 0
        with marks.open(encoding="utf-8-sig", newline="") as sheet:
            statuses = Counter(row["status"] for row in csv.DictReader(sheet))
    seconds, megabytes = used.ru_utime + used.ru_stime, used.ru_maxrss / 1024
    print(f"{size} students: {seconds:.0f} s, {megabytes:.0f} MB, {dict(statuses)}", flush=True)
    assert statuses.total() == size * len(POSED)
    return seconds, megabytes


def main() -> None:
    small, large = ([each / size for each in cost(size)] for size in SIZES)
    sys.exit(int(large[0] > small[0] or large[1] > small[1]))


if __name__ == "__main__":
    main()
