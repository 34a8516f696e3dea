import csv
import json
import os
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

from probmath import exercises
from probmath.cli import main
from tools.book import BOOK, execute


def contents(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def write_sheets(folder, *arguments):
    assert main(["worksheet", *arguments, "--out", str(folder)]) == 0
    return contents(folder)


def calls(sheet):
    return [cell["source"] for cell in json.loads(sheet)["cells"] if ".check(" in cell["source"]]


def test_open_copies_the_book_and_then_keeps_the_readers_edits(tmp_path, capsys):
    folder = tmp_path / "my book"
    assert main(["open", str(folder), "--no-lab"]) == 0
    assert contents(folder) == {Path(p.name): p.read_bytes() for p in BOOK.glob("*.ipynb")}
    (folder / "03-flinch.ipynb").write_text("my answers")
    (folder / "04-stages.ipynb").unlink()
    capsys.readouterr()

    assert main(["open", str(folder), "--no-lab"]) == 0
    assert (folder / "03-flinch.ipynb").read_text() == "my answers"
    assert (folder / "04-stages.ipynb").read_bytes() == (BOOK / "04-stages.ipynb").read_bytes()
    kept = capsys.readouterr().out.partition("Kept")[2]
    assert "03-flinch.ipynb" in kept
    assert "04-stages.ipynb" not in kept


@pytest.mark.parametrize("command", [["open"], ["worksheet", "1", "--out"]])
def test_an_unwritable_folder_gets_a_clear_error(command, tmp_path, capsys):
    # Under a file, because permissions would not stop a test run as root.
    (tmp_path / "file").touch()
    assert main([*command, str(tmp_path / "file" / "book")]) == 1
    assert f"cannot write to {tmp_path / 'file' / 'book'}" in capsys.readouterr().err


def test_the_same_seed_gives_the_same_sheets_however_the_request_is_typed(tmp_path):
    first = write_sheets(tmp_path / "a", "1", "2", "flinch-rate", "--variants", "2", "--seed", "7")
    again = write_sheets(tmp_path / "b", "1-2,", " Flinch Rate", "2", "--variants=2", "--seed=7")
    other = write_sheets(tmp_path / "c", "1", "2", "flinch-rate", "--variants", "2", "--seed", "8")
    assert first == again != other
    assert sorted(map(str, first)) == ["sheet-1.ipynb", "sheet-2.ipynb", "sheet-key.ipynb"]
    assert len(calls(first[Path("sheet-1.ipynb")])) == len(exercises(1) + exercises(2)) + 1
    for notebook in first.values():
        nbformat.validate(json.loads(notebook))


def test_sheets_are_as_released_and_repeat_no_variant_before_they_must(tmp_path):
    sheets = write_sheets(tmp_path, "chance-to-miss", "--variants", "7", "--seed", "7")
    texts = [sheets[Path(f"sheet-{n}.ipynb")].decode() for n in range(1, 8)]
    accuracies = [int(text.split("has accuracy ")[1][:2]) for text in texts]
    assert accuracies == [75, 55, 95, 85, 70, 90, 75]
    assert len(set(accuracies[:6])) == 6
    key = sheets[Path("sheet-key.ipynb")].decode()
    assert [int(part[:2]) for part in key.split("has accuracy ")[1:]] == accuracies
    assert r"**Answer:** $\\frac{3}{10}$" in key


def test_a_sheet_runs_and_asks_what_it_showed(tmp_path):
    write_sheets(tmp_path, "3", "--seed", "5")
    sheet = nbformat.read(tmp_path / "sheet-1.ipynb", as_version=4)

    def questions():
        return [o.data["text/markdown"] for cell in sheet.cells for o in cell.get("outputs", [])]

    stored = questions()
    execute(sheet, tmp_path)
    assert questions() == stored
    assert len(stored) == len(exercises(3))


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["99"], "A chapter must be a whole number from 0"),
        (["4-2"], "run backwards"),
        ([","], "at least one"),
        (["flinch-rat"], 'Did you mean "flinch-rate"'),
        (["1", "--variants", "1e9"], "from 1 to 200"),
        (["1", "--seed", "lucky"], "must be a whole number"),
        (["1", "--name", "../up"], "letters, digits and hyphens"),
        (["1", "--variants", "3"], "sheet-2.ipynb exists, so nothing was written"),
    ],
)
def test_a_bad_request_writes_nothing(arguments, complaint, tmp_path, capsys):
    (tmp_path / "sheet-2.ipynb").write_text("marked work")
    assert main(["worksheet", *arguments, "--out", str(tmp_path)]) == 1
    assert complaint in capsys.readouterr().err
    assert contents(tmp_path) == {Path("sheet-2.ipynb"): b"marked work"}


@pytest.mark.install
def test_real_nbgrader_generates_collects_and_grades(tmp_path, monkeypatch):
    # nbgrader runs alembic by name, and the environment may not be activated.
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    course, student, exchange = (tmp_path / name for name in ("course", "student", "exchange"))
    asked = ["flinch-and-paralysis", "chance-to-miss", "flinch-rate", "first-number"]
    write_sheets(course, *asked, "--nbgrader", "--name", "week", "--seed", "7")
    for folder in (course, student, exchange):
        folder.mkdir(exist_ok=True)
        (folder / "nbgrader_config.py").write_text(
            f"c.CourseDirectory.course_id = 'luck'\nc.Exchange.root = {str(exchange)!r}\n"
            f"c.Exchange.cache = {str(tmp_path / 'cache')!r}\n"
        )

    def nbgrader(folder, *arguments):
        command = [sys.executable, "-m", "nbgrader", *arguments]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr

    nbgrader(course, "generate_assignment", "week-1")
    nbgrader(course, "release_assignment", "week-1")
    nbgrader(student, "fetch_assignment", "week-1")
    path = student / "week-1" / "week-1.ipynb"
    sheet = nbformat.read(path, as_version=4)
    blanks = [c for c in sheet.cells if c.metadata.get("nbgrader", {}).get("solution")]
    assert [cell.source for cell in blanks] == ["# YOUR CODE HERE\nraise NotImplementedError()"] * 4
    # Two right, one wrong and one left blank.
    for number, typed in enumerate(["(1 - of)a/2", "25 %", "1/7"], start=1):
        blanks[number - 1].source = f'answer_{number} = "{typed}"'
    nbformat.write(sheet, path)
    nbgrader(student, "submit", "week-1")
    nbgrader(course, "collect", "week-1")
    nbgrader(course, "autograde", "week-1")
    nbgrader(course, "export")
    (grade,) = csv.DictReader((course / "grades.csv").read_text().splitlines())
    assert (grade["score"], grade["max_score"]) == ("2.0", "4.0")
