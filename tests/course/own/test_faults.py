"""Every mistake in a teacher's file gets its line, and no traceback."""

import pytest

from probmath.cli import main
from probmath.course.own import running

GOOD = """from probmath import *

@define("two-dice", "Two dice", n=(2, 3))
def two_dice(n):
    return Problem(
        question=f"What is the chance of {n} sixes in a row?",
        answer=f"1/6^{n}",
        steps=[
            (f"(1/6)^{n}", "P"),
            (f"1/{6**n}", "multiply"),
        ],
        mistakes=[
            ("1/6", "That is one six."),
            (f"{n}/6", "You added."),
        ],
    )
"""
ANSWER, STEP, ADDED = 'f"1/6^{n}"', 'f"1/{6**n}"', 'f"{n}/6"'
CHOICES, TOP, END = "n=(2, 3)", "from probmath import *", "        ],\n    )\n"


def kind(name, arguments):
    return GOOD[GOOD.index("Problem(") :], f'{name}(question=f"{{n}}?",\n{arguments})'


STOPS = [
    ("def two_dice(n):", "def two_dice(n)", 4, "SyntaxError"),
    (TOP, "import no_such_module", 1, "No module named"),
    (TOP, "from probmath import Problem", 3, "from probmath import define"),
    (END, f"{END}raise SystemExit", 17, "SystemExit"),
    (GOOD, "x = 1", 1, "defines no exercise"),
    (f'@define("two-dice", "Two dice", {CHOICES})', "@define", 3, "Put @define("),
    ('"two-dice"', '"Flinch_Rate"', 3, 'The book has an exercise called "flinch-rate"'),
    ('"two-dice"', '"2 dice"', 3, "cannot be an id"),
    (END, END + GOOD, 19, "is taken, at own.py, line 3"),
    (CHOICES, "n=range(10**12)", 3, "over 1,000 variants"),
    (CHOICES, "n=range(50), m=range(50)", 3, "over 1,000 variants"),
    (CHOICES, "n=[]", 3, "no choices"),
    (CHOICES, "n={2, 3}", 3, "no fixed order"),
    (CHOICES, "m=(2, 3)", 3, "unexpected keyword argument 'm'"),
    ("return Problem", "Problem", 3, "must return one of Problem"),
    (ANSWER, 'f"1/6^{n + 0 // (3 - n)}"', 7, "two-dice (n=3): ZeroDivisionError"),
    (END, f"{END}def again(): again()\nagain()", 17, "RecursionError"),
    ("answer=", "anwser=", 5, "'anwser'. It takes these, by name: question, answer"),
    (ANSWER, "1 / 6**n", 7, "is a float"),
    (ANSWER, 'f"{1 / 6**n}"', 7, "comes from a float"),
    (ANSWER, '"p^2"', 7, 'symbols={"p": '),
    (ANSWER, '"1/6^{n}"', 7, "Is the f missing"),
    (ANSWER, "None", 7, "In answer"),
    (ANSWER, f'{ANSWER}, symbols={{"p": "chance"}}', 7, "is not a domain"),
    (ANSWER, f'{ANSWER}, symbols=["p"]', 7, "Give each a domain"),
    (ANSWER, f'{ANSWER}, assume="X is nice"', 7, "In assume"),
    (ANSWER, f"{ANSWER}, points=0.5", 7, "whole number"),
    (ANSWER, f'{ANSWER}, hints=["$\\frac12$"]', 7, "Put r before the quotes"),
    (ANSWER, '"1/7"', 7, "The steps do not reach the answer"),
    (STEP, '"1/36"', 10, "two-dice (n=3): 1/36 does not follow"),
    (STEP, '"1/(36"', 10, "two-dice"),
    (f'({ADDED}, "You added.")', ADDED, 14, "Pair each"),
    ('f"What', '"What', 6, "the same question, with another answer"),
    ("a row?", "a row? {__import__('random').random()}", 3, "changes from one run"),
    (*kind("Choice", 'options=["yes", "no"], answer="maybe"'), 6, "not one of: yes, no"),
    (*kind("Choice", 'options=["a die", "the die"], answer="a die"'), 6, "cannot be told"),
    (*kind("Named", 'answer="Binominal"'), 6, "needs a name and its parameters"),
    (*kind("Estimate", 'answer="1/2", tolerance="close"'), 6, "In tolerance"),
    (*kind("ShowThat", 'answer="x", through=["x"]'), 5, "Give the steps"),
    (*kind("Parts", 'parts=["a"]'), 6, "Each is a Problem"),
]
WARNS = [
    (ADDED, '"1/36"', 14, "The mistake 1/36 is marked right"),
    (ADDED, '"2/12"', 14, "is told instead: Not yet. I read 1/6. That is one six."),
    ("a row?", "a row, for $5 or $6?", 6, "set as mathematics"),
    ("a row?", "a row, for $5 and time $T$?", 6, "set as mathematics"),
    ('a row?"', 'a row?" " Roll {n} times."', 6, "Students would see {n}. Is the f missing"),
    (*kind("Problem", "answer=n"), 6, "no steps"),
    (*kind("Estimate", 'answer=n, steps=[n], tolerance=0.1, program="9"'), 6, "too high"),
    (*kind("Estimate", 'answer=n, steps=[n], tolerance=0.1, program="1/0"'), 6, "program fails"),
]


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(source, *command):
        (tmp_path / "own.py").write_bytes(source if isinstance(source, bytes) else source.encode())
        return main([*command, "own.py"]), "".join(capsys.readouterr())

    return run


@pytest.mark.parametrize(("old", "new", "line", "words"), STOPS + WARNS, ids=lambda v: str(v)[:24])
def test_a_mistake_is_given_its_line(old, new, line, words, run, tmp_path):
    stops, source = (old, new, line, words) in STOPS, GOOD.replace(old, new)
    for command, code in ((["check"], 1), (["worksheet", "--variants", "2"], int(stops))):
        status, said = run(source, *command)
        assert (status, f"own.py, line {line}: " in said, words in said) == (code, True, True), said
    assert (tmp_path / "worksheets").exists() != stops


def test_a_step_that_is_not_proved_does_not_pass(run, monkeypatch):
    monkeypatch.setattr("probmath.core.derivation.judge", lambda *_: False)
    status, said = run(GOOD, "check")
    assert status == 1
    assert "own.py, line 10: two-dice (n=2): This step is neither proved nor refuted" in said


def test_latex_is_not_taken_for_a_price_or_a_missing_f(run):
    latex = r'a row?" r" $2$ or $x$5, $\frac{1}{n}$, $6^{n}$, $\{n\}$, {H, T}, $$1 + n $$"'
    assert run(GOOD.replace('a row?"', latex), "check")[0] == 0


def test_code_that_never_ends_is_stopped(run, monkeypatch):
    monkeypatch.setattr(running, "MAX_SECONDS", 0.2)
    status, said = run(f"{GOOD}while True: n = abs(1)\n", "check")
    assert status == 1
    assert "own.py, line 17: This was still running" in said


def test_a_long_check_shows_progress(run, monkeypatch):
    monkeypatch.setattr("probmath.cli._QUIET_SECONDS", -1)
    assert "Checking two-dice: variant 2 of 2." in run(GOOD, "check")[1]


def test_a_file_is_read_as_windows_saves_it(run):
    saved = GOOD.replace("\n", "\r\n").replace("Two dice", "Dés")
    assert run(saved.encode("utf-8-sig"), "check")[0] == 0
    assert "own.py, line 10: " in run(saved.replace(STEP, "1").encode("utf-8-sig"), "check")[1]
    for encoding in ("cp1252", "utf-16"):
        assert "in UTF-8" in run(saved.encode(encoding), "check")[1]


def test_a_fault_in_a_file_beside_it_is_placed_there(run, tmp_path):
    (tmp_path / "dice_tools.py").write_text("def sixes(n):\n    return n.sixes\n")
    source = GOOD.replace(TOP, f"{TOP}; import dice_tools").replace(ANSWER, "dice_tools.sixes(n)")
    assert "dice_tools.py, line 2: two-dice (n=2): AttributeError" in run(source, "check")[1]


def test_a_repeated_choice_or_function_name_loses_nothing(run):
    source = GOOD.replace(CHOICES, "n=(2, 2, 3)") + GOOD.replace("two-dice", "again")
    said = run(source, "check")[1]
    assert "two-dice: 2 variants, no fault." in said and "2 of 2 exercises passed." in said
    assert run(source, "worksheet", "--variants", "5")[0] == 0
