import csv
import re

import pytest
from nbformat.v4 import new_output

from probmath import exercise, exercises
from probmath.cli import main
from probmath.course.choosing import choose
from probmath.course.folder import files, marker
from probmath.course.folder import progress as readers
from probmath.course.problem import Problem
from tests.folder.readers import FLINCH, answer, contents, read, save, version_1

# Chapter 0's first exercise has the answer 12/16.
RIGHT, WRONG = "%%answer first-number\n75%", "%%answer first-number\n0.123"


@pytest.fixture
def progress(capsys):
    def run(*arguments):
        assert main(["progress", *map(str, arguments)]) == 0
        out, err = capsys.readouterr()
        rows = (re.split(r"  +", line) for line in out.splitlines())
        return {first: rest for first, *rest in rows}, err

    return run


def test_a_fresh_folder_has_nothing_solved_and_is_found_by_itself(progress, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    main(["open", "--no-lab"])
    before = contents(tmp_path)
    assert progress()[0]["The whole book"] == [f"0 of {len(exercises(further=True))}"]
    assert contents(tmp_path) == before


def test_a_version_1_folder_is_marked_without_being_run(progress, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    old = version_1()
    answer(old, "flinch-rate", 'exercise("flinch-rate").check(0.123)')
    answer(old, "flinch-and-paralysis", 'exercise("flinch-and-paralysis").check(3(1 - OF)A/4)')
    answer(old, "roll-given-a-hit", 'exercise("roll-given-a-hit").check(open("ran", "w"))')
    save(tmp_path / FLINCH, old)
    total = len(exercises(3, further=True))
    assert progress(tmp_path)[0]["3. Flinch"] == [f"1 of {total}", "3.1", "3.3"]
    main(["update"])
    assert progress(tmp_path)[0]["3. Flinch"] == [f"1 of {total}", "3.1", "3.3"]
    assert not (tmp_path / "ran").exists()


def test_a_stored_verdict_is_not_trusted(progress, tmp_path):
    notebook = read(save(tmp_path / FLINCH, [WRONG]))
    record = {"probmath": {"exercise": "first-number", "status": "right", "earned": 1}}
    notebook.cells[0].outputs = [
        new_output("display_data", {"text/plain": "Right."}, metadata=record)
    ]
    save(tmp_path / FLINCH, notebook)
    assert progress(tmp_path)[0]["Start here"][1:] == ["0.1"]


@pytest.mark.parametrize(
    "cells",
    [
        [WRONG, RIGHT, WRONG],
        ['answer_1 = "3/4"', 'verdict = exercise("first-number").check(answer_1)\nassert verdict'],
        ['asked = exercise("first-number")', "print(asked.check(12/16))"],
        [f'exercise("first-number", 5).check("{exercise("first-number", 5).answer}")'],
    ],
)
def test_the_best_attempt_counts_however_it_was_typed(cells, progress, tmp_path):
    assert progress(save(tmp_path / "sheet.ipynb", cells))[0]["Start here"][0].startswith("1 of")


def test_old_copies_do_not_count_and_bad_files_are_named(progress, tmp_path, monkeypatch):
    monkeypatch.setattr(files, "MAX_MEGABYTES", 1)
    save(tmp_path / FLINCH, [WRONG, "%%answer no-such-exercise\n1", "(" * 999 + "="])
    save(tmp_path / "before-update-2030-01-01" / FLINCH, [RIGHT])
    save(tmp_path / ".ipynb_checkpoints" / FLINCH, [RIGHT])
    save(tmp_path / "huge.ipynb", [RIGHT, "A" * 10**6])
    (tmp_path / "cut.ipynb").write_text('{"cells": [')
    rows, complaints = progress(tmp_path)
    assert rows["Start here"][1:] == ["0.1"]
    assert "cut.ipynb: it is not valid JSON." in complaints
    assert "huge.ipynb: it is larger than 1 MB." in complaints
    assert "no exercise has that id: no-such-exercise (1 student)." in complaints


def test_a_class_is_shown_by_student_exercise_and_misconception(progress, tmp_path):
    slip, message = exercise("first-number").mistakes[0]
    save(tmp_path / "class" / "s1" / FLINCH, [RIGHT])
    save(tmp_path / "class" / "s2" / "week-1" / "sheet.ipynb", [f"%%answer first-number\n{slip}"])
    save(tmp_path / "class" / "s3.ipynb", [f"%%answer first-number\n{slip}"])
    save(tmp_path / "class" / "=1+1.ipynb", ["%%answer first-number\n=SUM(A1:A9)"])
    save(tmp_path / "class" / "s5.ipynb", ["%%answer first-number\n"])
    (tmp_path / "class" / "s6.ipynb").write_text("{")
    rows, _ = progress(tmp_path / "class", "--csv", tmp_path / "marks.csv")
    assert [rows[name][0] for name in ("s1", "s2", "s3", "s5")] == ["1", "0", "0", "0"]
    assert rows["0.1 first-number"] == ["4", "1"]
    assert rows["2"] == ["0.1", message]
    with (tmp_path / "marks.csv").open(encoding="utf-8-sig", newline="") as sheet:
        marks = [(row["student"], row["status"], row["answer"]) for row in csv.DictReader(sheet)]
    assert marks == [
        ("'=1+1", "unread", "'=SUM(A1:A9)"),
        ("s1", "right", "'75%"),
        ("s2", "wrong", f"'{slip}"),
        ("s3", "wrong", f"'{slip}"),
        ("s5", "unanswered", ""),
        ("s6", "skipped", "s6.ipynb: it is not valid JSON"),
    ]


def test_a_misconception_is_one_whatever_numbers_it_quotes(progress, tmp_path):
    (tmp_path / "own.py").write_text("""from probmath import Problem, define
@define("draws", "Draws", n=[3, 4, 5], thing=["ace", "king"])
def draws(n, thing):
    slips = [(n - 1, f"Count {thing} {n} too."), (n + 1, "You counted 1 twice.")]
    slips += [(n + 2, "You counted 2 twice.")]
    return Problem(question=f"{n} {thing}?", answer=n, mistakes=slips[n % 2 :] + slips[: n % 2])
""")
    (entry,) = choose([str(tmp_path / "own.py")])
    variants = [entry.variant(seed) for seed in range(9)]
    assert len({variant.question for variant in variants[:6]}) > 2
    for variant, error in zip(variants, [-1] * 6 + [1, 1, 2], strict=True):
        typed = f"%%answer draws seed={variant.seed}\n{variant.parameters['n'] + error}"
        save(tmp_path / "class" / f"s{variant.seed}.ipynb", [typed])
    rows, _ = progress(tmp_path / "class", "--exercises", tmp_path / "own.py")
    assert re.fullmatch(r"Count \w+ \d too\.", rows["6"][1])
    assert [rows[n][1] for n in "21"] == ["You counted 1 twice.", "You counted 2 twice."]


def test_each_student_is_shown_by_exercise_or_if_there_are_many_by_chapter(progress, tmp_path):
    parts = "%%answer the-hosts-door\n"
    save(tmp_path / "s1.ipynb", [RIGHT, f"{parts}a) 1\nb) 1/4\nc) 2/3"])
    save(tmp_path / "s2.ipynb", [f"{parts}no labels"])
    rows, _ = progress(tmp_path)
    assert (rows["s1"], rows["s2"]) == (["1", "1/1", "3/4", "4"], ["0", "-", "0/4?", "0"])
    many = [entry for chapter in (1, 2, 3) for entry in exercises(chapter)]
    save(tmp_path / "s2.ipynb", [f"%%answer {e.id}\n{e.problem.model_answer}" for e in many])
    rows, _ = progress(tmp_path)
    assert rows["Student"] == ["Right", "Ch 0", "Ch 1", "Ch 2", "Ch 3", "Points"]
    assert rows["s2"][1:-1] == ["0", *(str(len(exercises(chapter))) for chapter in (1, 2, 3))]


def test_a_class_is_found_in_each_layout(progress, tmp_path):
    names = ["s1", "s2", "s3", "s4"]
    for name in names:
        save(tmp_path / "flat" / f"{name}.ipynb", [RIGHT])
        save(tmp_path / "course" / "submitted" / name / "week-1" / "week-1.ipynb", [RIGHT])
    save(tmp_path / "flat" / FLINCH, [WRONG])  # handed in without a name
    save(tmp_path / "course" / "source" / "week-1" / "week-1.ipynb", [RIGHT])
    (tmp_path / "course" / "submitted" / "s5").mkdir()
    for folder in ("flat", "course", "course/submitted"):
        rows, complaints = progress(tmp_path / folder)
        assert [rows[name][0] for name in names] == ["1"] * 4
    assert rows["s5"][0] == "0" and "s5: it has no notebooks." in complaints


def test_no_answer_and_no_student_can_hold_up_the_class(progress, tmp_path, monkeypatch):
    def mark(problem, typed, usual=Problem.mark):
        while typed.startswith("endless"):
            abs(1)
        return 1 / 0 if typed == "a bug" else usual(problem, typed)

    monkeypatch.setattr(Problem, "mark", mark)
    typed = {"s1": ["endless"], "s2": ["a bug"], "s3": ["1+" * 50_000], "s5": ["75%"]}
    typed["s4"] = [f"endless {n}" for n in range(1000)]
    for name, texts in typed.items():
        save(tmp_path / f"{name}.ipynb", [f"%%answer first-number\n{text}" for text in texts])
    assert exercise("first-number").check("75%")  # so that nothing is loaded against the clock
    monkeypatch.setattr(marker, "ANSWER_SECONDS", 0.2)
    monkeypatch.setattr(readers, "READER_SECONDS", 1)
    monkeypatch.setattr("probmath.cli._QUIET_SECONDS", 0)
    rows, complaints = progress(tmp_path)
    assert [rows[f"s{n}"][1] for n in range(1, 6)] == ["0/1?"] * 4 + ["1/1"]
    assert "s4.ipynb: only part was marked" in complaints and "Marking 5 of 5." in complaints


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [(["gone"], "no folder gone"), (["."], "no notebooks"), (["--csv", "x.ipynb"], "a .csv file")],
)
def test_a_bad_request_gets_a_clear_message(arguments, complaint, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(["progress", *arguments]) == 1
    assert complaint in capsys.readouterr().err
