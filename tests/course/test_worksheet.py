"""Worksheets, their key, and a round trip through nbgrader."""

import re
from contextlib import suppress
from pathlib import Path

import nbformat
import pytest
from nbgrader.utils import determine_grade

from probmath import exercises
from probmath.cli import main
from probmath.course.cells import answer_source, read_answer_cell
from probmath.course.worksheet import choose, worksheets
from tests.course.grading import Course
from tools.book import execute

STUB = "# YOUR CODE HERE\nraise NotImplementedError()"
ASKED = ["flinch-and-paralysis", "chance-to-miss", "flinch-rate", "first-number", "the-hosts-door"]
# Right, right, wrong, blank, and the two parts of three that are worth 1 and 2 points.
TYPED = ["(1 - of)a/2", f"{STUB}\n1 - 75%\n= 25 %", "1/7", STUB, "a) 1\nb) 1/4\nc) 2/3"]
RELEASED_TYPED = ["25 %", "(1 - OF)A/2", "0.51"]


def write_sheets(folder, *arguments):
    assert main(["worksheet", *arguments, "--out", str(folder)]) == 0
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def fill_in(sheet):
    blanks = [cell for cell in sheet.cells if read_answer_cell(cell.source)]
    for cell, typed in zip(blanks, TYPED, strict=True):
        cell.source = answer_source(*read_answer_cell(cell.source)[:2], typed)
    return blanks


@pytest.mark.parametrize("typed", [["2-3"], ["2", "-", "3"], ["2..3"], ["2 – 3"], ["2", "to", "3"]])
def test_a_range_is_read_however_it_is_typed(typed):
    assert choose(typed) == exercises(2) + exercises(3)


def test_further_problems_come_only_when_asked_for():
    assert len(choose(["3"])) == 7
    assert choose(["3+"]) == choose(["3", "+"]) == exercises(3, further=True)
    assert "the-hosts-door" in [entry.id for entry in choose(["2-3+"])]


def test_sheets_are_as_released_and_repeat_no_variant_before_they_must(tmp_path):
    sheets = write_sheets(tmp_path, "chance-to-miss", "--variants", "7", "--seed", "7")
    texts = [sheets[Path(f"sheet-{n}.ipynb")].decode() for n in range(1, 8)]
    accuracies = [int(text.split("has accuracy ")[1][:2]) for text in texts]
    assert accuracies == [75, 55, 95, 85, 70, 90, 75]
    assert len(set(accuracies[:6])) == 6
    key = sheets[Path("sheet-key.ipynb")].decode()
    assert [int(part[:2]) for part in key.split("has accuracy ")[1:]] == accuracies
    assert r"**Answer:** $\\frac{3}{10}$" in key


@pytest.mark.parametrize(("id", "said"), [("confused-and-paralysed", True), ("flinch-rate", False)])
def test_the_key_says_when_every_variant_has_one_answer(id, said):
    key = worksheets(choose([id]), 1, 1, "week", nbgrader=False)[Path("week-key.ipynb")]
    assert ("Every variant" in key.cells[-1].source) == said


@pytest.mark.parametrize("nbgrader", [False, True])
def test_a_sheet_gives_verdicts_and_points_and_no_traceback(nbgrader, tmp_path):
    _, sheet = worksheets(choose(ASKED), 1, 7, "week", nbgrader).values()
    nbformat.validate(sheet)
    assert "each of 3 doors" in "".join(cell.source for cell in sheet.cells)
    answers = fill_in(sheet)
    execute(sheet, tmp_path)
    said = [[output.data["text/plain"][:6] for output in cell.outputs] for cell in answers]
    assert said == [["Right."], ["Right."], ["Not ye"], [], ["Not ye"]]
    if nbgrader:
        graded = [cell for cell in sheet.cells if cell.metadata.get("nbgrader", {}).get("grade")]
        assert list(map(determine_grade, graded)) == [(1, 1), (1, 1), (0, 1), (0, 1), (3, 4)]


def released(name, *typed):
    """Commit 1215887's sheet for three exercises and seed 7, with a student's answers in it."""
    sheet = nbformat.read(Path(__file__).with_name("released_sheets") / f"{name}.json", 4)
    blanks = [cell for cell in sheet.cells if re.search(r"check\(\.\.\.|SOLUTION", cell.source)]
    for number, (cell, text) in enumerate(zip(blanks, typed, strict=False), start=1):
        in_place = cell.source.replace("...", repr(text))
        cell.source = in_place if name == "practice" else f"answer_{number} = {text!r}"
    return sheet


@pytest.mark.parametrize("name", ["practice", "nbgrader"])
def test_a_released_sheet_marks_as_it_did(name, tmp_path, capsys):
    sheet, names = released(name, *RELEASED_TYPED), {}
    verdicts = []
    for source in (cell.source for cell in sheet.cells if cell.cell_type == "code"):
        if source.startswith("exercise("):
            verdicts.append(bool(eval(source, names)))
        elif source.endswith("assert verdict, verdict"):
            with suppress(AssertionError):
                verdicts.append(False)
                exec(source, names)
                verdicts[-1] = True
        else:
            exec(source, names)
    assert verdicts == [True, True, False]
    nbformat.write(sheet, tmp_path / "s1.ipynb")
    assert main(["progress", str(tmp_path)]) == 0
    assert re.search(r"s1 +2 +1/1 +0/1 +1/1 +2\n", capsys.readouterr().out)


@pytest.mark.install
def test_real_nbgrader_generates_collects_and_grades(tmp_path):
    course = Course(tmp_path)
    write_sheets(course.folder, *ASKED, "--nbgrader", "--name", "week", "--seed", "7")
    course.run("generate_assignment", "week-1")
    course.run("release_assignment", "week-1")
    course.run("fetch_assignment", "week-1", folder=course.student)
    path = course.student / "week-1" / "week-1.ipynb"
    sheet = nbformat.read(path, as_version=4)
    blanks = [cell for cell in sheet.cells if cell.metadata.get("nbgrader", {}).get("solution")]
    assert [cell.source.partition("\n")[2] for cell in blanks] == [STUB] * len(ASKED)
    fill_in(sheet)
    nbformat.write(sheet, path)
    course.run("submit", "week-1", folder=course.student)
    course.run("collect", "week-1")
    assert list(course.grades("week-1").values()) == [(5, 8)]


@pytest.mark.install
def test_real_nbgrader_grades_a_released_assignment_as_it_did(tmp_path):
    course = Course(tmp_path)
    for folder, typed in (("source", []), ("submitted/s1", RELEASED_TYPED)):
        (course.folder / folder / "old").mkdir(parents=True)
        nbformat.write(released("nbgrader", *typed), course.folder / folder / "old" / "old.ipynb")
    course.run("generate_assignment", "old")
    assert course.grades("old") == {"s1": (2, 3)}
