"""A teacher's exercises, from their file to a student's sheet and back."""

import csv
import json
import re
import shlex
import shutil
import zlib
from base64 import urlsafe_b64decode
from dataclasses import replace
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook
from nbgrader.utils import determine_grade

from probmath import Choice, InputError, Problem, exercises
from probmath.cli import main
from probmath.course.cells import answer_source, read_answer_cell
from probmath.course.choosing import choose
from probmath.course.manifest import BOOK
from probmath.course.own.handout import as_handed_out, pack, unpack
from tests.course.grading import Course
from tools.book import execute

LECTURER = Path(__file__).with_name("lecturer.py")
DOCS = BOOK.parent / "docs"
# By hand, or from tables, for the first variant of each.
TYPED = {
    "Q1": [("50.7%", "right"), ("1 - 365!/(342! 365^23)", "right"), ("0.51", "wrong")],
    "screening": [("95/590", "right"), ("0.95", "wrong")],
    "heights": [("1 - 0.8944", "right"), ("0.8944", "wrong")],
    "chips": [("0.0661", "right"), ("0.0671", "wrong")],
    "setup": [
        ("a) (B)\nb) F(x) = x^3\nc) beta(3, 1)", "right"),
        ("a) Option B\nb) x^3", "unanswered"),
        ("a) A\nb) x^3\nc) Beta(3, 1)", "wrong"),
    ],
    "an-mgf": [("1/(1 - t/λ)", "right"), ("λ/(λ + t)", "wrong")],
    "uniform-sd": [
        ("SD = sqrt((b - a)^2/12) = (b - a)/sqrt(12)", "right"),
        ("|a - b|/(2√3)", "right"),
        ("(a - b)/sqrt(12)", "wrong"),
        ("(b - a)/12 = (b - a)/sqrt(12)", "wrong"),
    ],
    "true-or-false": [("F", "right"), ("Answer: false", "right"), ("T", "wrong")],
    "bonferroni": [
        ("P(A and B) = P(A) + P(B) - P(A or B)\n>= P(A) + P(B) - 1", "right"),
        ("P(A and B) >= P(A) + P(B) - 1", "wrong"),
    ],
    "buffon": [("0.65", "right"), ("0.6", "wrong")],
}
# As format 1 stands in a sheet: one exercise, whose answer is 1/6.
STORED = (
    "eJwtjksOwjAMRK8Sec1HZQESl4B91UUCrmS1iVEcRFGUu2PTrmy_Gc24wsg5-gJX1-0c4IL5QYKid1-BnjrB74UWUF"
    "UQDVx0fWUOM0a9KkyU_r77xlT2ST6YDXbHs4FIUvy05vYKTwZvCR2PTtMPMAxW8I2BZzPVZiVMqcj2WuD3WgOtDe0H"
    "rp82TA=="
)


@pytest.fixture(scope="module")
def handed_out():
    return {entry.id: entry for entry in unpack(pack(choose([str(LECTURER)])))}


@pytest.fixture
def own(tmp_path, monkeypatch):
    """The file in the teacher's guide."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "own.py").write_text(example("teaching.md", "python"), encoding="utf-8")
    return tmp_path / "own.py"


def example(page, language):
    text = (DOCS / page).read_text(encoding="utf-8")
    return re.search(rf"```{language}\n(.*?)```", text, re.DOTALL)[1]


def ids(*requests):
    return [entry.id for entry in choose(requests)]


def answer(sheet, **typed):
    for cell in sheet.cells:
        if (asked := read_answer_cell(cell.source)) is not None:
            text = typed.get(asked.id.replace("-", "_"), "")
            cell.source = answer_source(asked.id, asked.seed, text)
    return sheet


def right_answers(sheet):
    """Worked from the questions' words, and with part a of the alarms wrong."""
    text = "".join(cell.source for cell in sheet.cells)
    rolls = re.search(r"die (\d) times", text)[1]
    smoke, heat = re.search(r"chances (0\.\d) and (0\.\d)", text).groups()
    alarms = f"a) yes\nb) {smoke} + {heat} (1 - {smoke})"
    return {"at_least_one_six": f"(6^{rolls} - 5^{rolls})/6^{rolls}", "two_alarms": alarms}


def with_easier_answers(sheet):
    """A cell that defines the sheet's exercises again, each with the answer 1."""
    packed = re.search(r"%handout (\S+)", sheet.cells[1].source)[1]
    easy = [replace(e, pose=lambda: Problem(question="", answer=1)) for e in unpack(packed)]
    return f"import probmath\n%handout {pack(easy)}"


def test_the_guides_example_runs_as_shown(own, capsys):
    for session in example("teaching.md", "console").split("$ probmath ")[1:]:
        command, _, shown = session.partition("\n")
        assert main(shlex.split(command)) == 0
        assert capsys.readouterr().out.replace("\\", "/") == shown
    own.write_text(example("own-exercises.md", "python"), encoding="utf-8")
    assert main(["check", "own.py"]) == 0


def test_a_lecturers_exercises_pass_and_make_a_key(tmp_path):
    assert main(["worksheet", str(LECTURER), "--out", str(tmp_path), "--nbgrader"]) == 0
    key = "".join(cell.source for cell in nbformat.read(tmp_path / "sheet-key.ipynb", 4).cells)
    assert "\n| Well | 0.05 |" in key and "A SECRET explanation." in key
    assert "Every variant" not in key.partition("(`heights`)")[2]
    assert r"= \approx" not in key
    nbformat.validate(nbformat.read(tmp_path / "source" / "sheet-1" / "sheet-1.ipynb", 4))


@pytest.mark.parametrize("id", TYPED)
def test_a_sheet_marks_every_kind(id, handed_out):
    assert [(text, handed_out[id].check(text).status) for text, _ in TYPED[id]] == TYPED[id]


def test_a_sheet_has_no_code_and_no_solution():
    carried = zlib.decompress(urlsafe_b64decode(pack(choose([str(LECTURER)])))).decode()
    assert [record["id"] for record in json.loads(carried)["exercises"]] == list(TYPED)
    assert not re.search(r"SECRET|perm|nPr|integral|P\(B\) \+ P\(A\)", carried)


def test_a_sheet_could_carry_any_of_the_books_further_problems():
    further = [entry for entry in exercises(further=True) if entry.further]
    for part in (part for entry in further[::6] for part in entry.solution.parts.values()):
        carried = as_handed_out(part)
        assert (carried.value, carried.known_mistakes) == (part.value, part.known_mistakes)


def test_a_stored_sheet_still_marks_and_a_damaged_one_says_so():
    (entry,) = unpack(STORED)
    assert entry.check("0.167") and "One of six." in entry.check("1/2").text
    with pytest.raises(InputError, match="has been changed"):
        unpack(STORED[:-9])


def test_files_ids_and_chapters_mix_in_the_order_given(own):
    both, book = ["at-least-one-six", "two-alarms"], [entry.id for entry in exercises(3)]
    odd = shutil.copy(LECTURER, "Week 1, part 2-3.PY")
    assert ids("own.py", "3") == ids("own.py,3") == ids("own.py,", "3", "./own.py") == both + book
    assert ids("3,own.py") == book + both
    assert ids("own.py", "Two Alarms") == ids("two-alarms", "own.py") == ["two-alarms"]
    assert ids(odd, "q1", "3", "own.py") == ["Q1", *book, *both]


@pytest.mark.parametrize(
    ("requests", "complaint"),
    [
        (["gone.py"], "cannot read gone.py: No such file"),
        (["own"], "whole name: own.py"),
        (["two-alarms"], "There is no exercise called"),
        (["own.py", "two-alarm"], 'Did you mean "two-alarms"'),
        (["own.py", "copy.py"], r"copy.py, line 4: .* is taken, at own.py, line 4"),
    ],
)
def test_a_bad_request_is_named(requests, complaint, own):
    shutil.copy(own, "copy.py")
    with pytest.raises(InputError, match=complaint):
        choose(requests)


def test_a_sheet_earns_points_without_the_file_and_not_from_other_definitions(own, tmp_path):
    assert main(["worksheet", "own.py", "--nbgrader", "--seed", "5"]) == 0
    own.unlink()
    sheet = nbformat.read("worksheets/source/sheet-1/sheet-1.ipynb", 4)
    answer(sheet, **right_answers(sheet))
    # In one kernel: first under other definitions, and then honestly.
    cheat = answer(nbformat.from_dict(json.loads(json.dumps(sheet))), at_least_one_six="1")
    cheat.cells.insert(2, new_code_cell(with_easier_answers(sheet)))
    lost = [new_code_cell("%%answer two-alarms\n1"), new_code_cell("%question two-alarms")]
    both = new_notebook(cells=[new_code_cell()])
    both.cells = [*cheat.cells, *sheet.cells, *lost]
    for number, cell in enumerate(both.cells):
        cell.id = f"cell-{number}"
    execute(both, tmp_path)
    graded = [cell for cell in both.cells if cell.metadata.get("nbgrader", {}).get("grade")]
    assert cheat.cells[4].outputs[0].data["text/plain"].startswith("Right.")
    assert list(map(determine_grade, graded)) == [(0, 1), (0, 3), (1, 1), (2, 3)]
    said = [cell.outputs[0].data["text/plain"] for cell in lost]
    assert "must be: %%answer two-alarms seed=500000" in said[0] and "in their key" in said[1]


def test_an_exercise_can_be_tried_in_a_notebook(own, tmp_path):
    cells = [
        "%run own.py",
        "%%answer at-least-one-six\n671/1296",
        own.read_text().replace("[4, 3, 5]", "[2]"),
        "%%answer at-least-one-six\n11/36",
        "%question two-alarms",
    ]
    notebook = new_notebook(cells=list(map(new_code_cell, cells)))
    execute(notebook, tmp_path)
    said = [out.data["text/plain"][:6] for cell in notebook.cells for out in cell.outputs]
    assert said == ["Right.", "Right.", "Two al"]


@pytest.fixture
def handed_in(own):
    """Three students, each with another variant. All are right but for part a of the alarms."""
    assert main(["worksheet", "own.py", "--variants", "3"]) == 0
    Path("class").mkdir()
    for number in (1, 2, 3):
        sheet = nbformat.read(f"worksheets/sheet-{number}.ipynb", 4)
        nbformat.write(answer(sheet, **right_answers(sheet)), f"class/s{number}.ipynb")


def marks(*arguments):
    assert main(["progress", "class", "--csv", "marks.csv", *arguments]) == 0
    with open("marks.csv", encoding="utf-8-sig", newline="") as sheet:
        return [int(row["earned"]) for row in csv.DictReader(sheet)]


def test_progress_marks_by_the_file_that_is_named_and_by_nothing_else(handed_in, capsys):
    for name in ("class/own.py", "class/probmath.py"):
        Path(name).write_text("open('ran', 'w')")
    cheat = nbformat.read("class/s3.ipynb", 4)
    cheat.cells[1].source = with_easier_answers(cheat)
    nbformat.write(answer(cheat, at_least_one_six="1"), "class/s3.ipynb")
    assert marks() == [0, 0, 0]
    assert "at-least-one-six (3 students), two-alarms (3 students). If" in capsys.readouterr().err
    assert marks("--exercises", "own.py") == [1, 2, 1, 2, 0]
    said = capsys.readouterr()
    assert re.search(r"s1 +1 +1/1 +2/3 +3\n.*\ns3 +0 +0/1 +- +0\n", said.out)
    assert re.search(r"2 +Own.2 +a\) Both can sound", said.out)
    assert "Not marked" not in said.err and not Path("ran").exists()


def test_progress_finds_each_students_variant_after_the_choices_change(own, handed_in, capsys):
    own.write_text(own.read_text().replace("[4, 3, 5]", "[6, 5, 4, 3, 2]"))
    assert marks("--exercises", "own.py") == [1, 2] * 3
    assert "reads otherwise" not in capsys.readouterr().err
    own.write_text(own.read_text().replace("In a fire", "In a blaze"))
    assert marks("--exercises", "own.py") == [1, 2] * 3
    assert "reads otherwise: two-alarms (3 students)." in capsys.readouterr().err


def test_an_answer_to_a_question_that_is_gone_is_not_called_wrong(own, handed_in, capsys):
    own.write_text(own.read_text().replace("[4, 3, 5]", "[9]"))
    marks("--exercises", "own.py")
    assert capsys.readouterr().out.count("0/1?") == 3


def test_a_class_is_not_marked_by_an_answer_that_its_steps_refute(own, handed_in, capsys):
    own.write_text(own.read_text().replace('answer=f"1 - (5/6)', 'answer=f"1 - (4/6)'))
    assert main(["progress", "class", "--exercises", "own.py"]) == 1
    said = capsys.readouterr()
    assert "The steps do not reach the answer" in said.err and not said.out


def test_another_spreadsheet_is_not_written_over(handed_in):
    Path("marks.csv").write_text("student,midterm\nAda,93\n")
    assert main(["progress", "class", "--csv", "marks.csv"]) == 1
    assert "Ada,93" in Path("marks.csv").read_text()


@pytest.mark.install
def test_real_nbgrader_grades_with_the_file_gone(own, tmp_path):
    course = Course(tmp_path)
    command = ["worksheet", "own.py", "chance-to-miss", "--nbgrader", "--seed", "7"]
    assert main([*command, "--out", str(course.folder)]) == 0
    kept = own.rename(tmp_path / "kept elsewhere.py")
    course.run("generate_assignment", "sheet-1")

    def released():
        return nbformat.read(course.folder / "release/sheet-1/sheet-1.ipynb", 4)

    honest = answer(released(), **right_answers(released()), chance_to_miss="25%")
    edited, added = (answer(released(), at_least_one_six="1", two_alarms="1") for _ in range(2))
    edited.cells[1].source = with_easier_answers(honest)
    added.cells[1] = new_code_cell(with_easier_answers(honest))  # nbgrader does not put it back
    for name, sheet in {"honest": honest, "edited": edited, "added": added}.items():
        path = course.folder / "submitted" / name / "sheet-1" / "sheet-1.ipynb"
        path.parent.mkdir(parents=True)
        nbformat.write(sheet, path)
    assert course.grades("sheet-1") == {"honest": (4, 5), "edited": (0, 5), "added": (0, 5)}
    course.folder.rename("class")
    assert marks("--exercises", str(kept)) == [0, 0, 0, 0, 1, 1, 2]


def test_an_option_may_itself_be_called_option():
    choice = Choice(question="Which?", options=["Option 1", "Option 2"], answer="Option 2")
    assert [choice.mark(f"option {n}").status for n in (1, 2)] == ["wrong", "right"]
