"""`probmath worksheet --format pdf`, read back from its pages."""

import json
import re
import sys

import pypdfium2 as pdfium
import pytest

from probmath import InputError, exercises
from probmath.cli import main
from probmath.course.exercise import Exercise
from probmath.course.paper.sheets import printed
from probmath.course.problem import Problem
from tests.paper.pages import faults, sheet_margins, texts

SCREEN_TALK = r"%%|Jupyter|notebook|spare cell|[Tt]ype (?:it|its|the|each|a square)\b|\bType\b"


def write(folder, *arguments):
    assert main(["worksheet", *arguments, "--out", str(folder)]) == 0
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def own(question, title="Mine", answer="1/3"):
    problem = Problem(question=question, answer=answer)
    files = printed([Exercise("mine", title, None, lambda: problem, {})], 1, 1, "s", "a4", True)
    return {path.name: pdf for path, pdf in files.items()}


def test_paper_gets_the_numbers_that_notebooks_get(tmp_path):
    asked = ["chance-to-miss", "--variants", "3", "--seed", "7"]
    paper = write(tmp_path / "paper", *asked, "--format", " PDF")
    notebooks = write(tmp_path / "screen", *asked)
    assert set(paper) == {name.replace("ipynb", "pdf") for name in notebooks}
    for name, pdf in paper.items():
        cells = json.dumps(json.loads(notebooks[name.replace("pdf", "ipynb")])["cells"])
        dealt = re.findall(r"has accuracy (\d+)%", " ".join(texts(pdf)))
        assert dealt and dealt == re.findall(r"has accuracy (\d+)%", cells)
    assert re.search(r"Answer: 1 ?4 ?= ?0\.25", texts(paper["sheet-key.pdf"])[0])


@pytest.mark.parametrize(
    ("answer", "decimal"), [("12345001/10^8", "≈ 0.1235"), ("12344999/10^8", "≈ 0.1234")]
)
def test_the_key_rounds_once(answer, decimal):
    assert decimal in texts(own("What?", answer=answer)["s-key.pdf"])[0]


def test_a_sheet_has_a_place_for_a_name_and_each_part_but_gives_nothing_away(tmp_path):
    sheet = write(tmp_path, "the-hosts-door", "--format", "pdf")["sheet-1.pdf"]
    (page,) = texts(sheet)
    assert "Name" in page and "/ 4" in page and page.count("Answer") == 3
    assert re.findall(r"(1\w)\).*?\((\d) points?\)", page) == [
        ("1a", "1"),
        ("1b", "1"),
        ("1c", "2"),
    ]
    assert "allowed to open" not in page
    assert pdfium.PdfDocument(sheet)[0].get_size() == pytest.approx((595.3, 841.9), abs=0.1)


def test_hints_come_on_a_page_of_their_own_and_paper_can_be_american(tmp_path):
    options = ["--format", "pdf", "--hints", "--paper", "Letter"]
    sheet = write(tmp_path, "the-hosts-door", *options)["sheet-1.pdf"]
    assert ["allowed to open" in page for page in texts(sheet)] == [False, True]
    assert pdfium.PdfDocument(sheet)[0].get_size() == (612, 792)


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("50% of R&D, #1, a_b, ~x, @me, a<b and c>d", None),
        ("It costs $5, or $6-$10 for Zoë and Łukasz", None),
        ("It costs $5 with chance $p$, or $ q + 1 $.", "It costs $5 with chance p, or q + 1."),
        (r"\$5 and `$x$` and $30%$ more", "$5 and $x$ and 30% more"),
        (r"#panic() ] } // x /* y \input{z}", None),
        ('") + panic() + ("', "“) + panic() + (”"),
        ("Type I error, Type A blood", None),
    ],
)
def test_a_teachers_words_stay_words(typed, shown):
    for pdf in own(typed, title=typed).values():
        page = texts(pdf)[0].replace("“", "”")
        assert page.count((shown or typed).replace("“", "”")) == 2


def test_nothing_that_a_teacher_writes_runs_off_the_page():
    terms = " + ".join(f"x_{{{n}}}" for n in range(60))
    table = "\n".join("|" + f"{cell}|" * 16 for cell in ["head", "--", "$P(A|B)$", "123456"])
    long = ["w" * 200, f"`{'m' * 200}`", f"${terms}$", f"$$\n{terms}\n- 1\n$$", table]
    long += [rf"$$\frac{{{terms[:200].rpartition('+')[0]}}}{{2}}$$", f"```\n{'1,' * 200}\n```"]
    for pdf in own("\n\n".join(long), title="Long " * 40).values():
        assert faults(pdf, sheet_margins) == []
        assert re.sub(r"\s", "", "".join(texts(pdf))).count("P(A|B)") == 16


def test_the_check_of_the_margins_can_fail():
    assert faults(own("word " * 100)["s-1.pdf"], lambda _: (20, 25))


@pytest.mark.parametrize(
    ("question", "said"),
    [
        (r"Find $\nosuch x$.", r"exercise mine: I cannot typeset \$\\nosuch x\$"),
        ("![a tree](tree.png)", "exercise mine: I cannot print its image"),
        ("A letter of no alphabet: \U0010fffd", "No font on this computer has"),
    ],
)
def test_what_cannot_be_printed_is_named(question, said):
    with pytest.raises(InputError, match=said):
        own(question)


def test_nothing_is_overwritten(tmp_path, capsys):
    (tmp_path / "sheet-1.pdf").write_text("mine")
    assert main(["worksheet", "first-number", "--format", "pdf", "--out", str(tmp_path)]) == 1
    assert "sheet-1.pdf exists" in capsys.readouterr().err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


@pytest.mark.parametrize(
    ("option", "said"), [("--nbgrader", "not paper"), ("--hints", 'pip install ".[pdf]"')]
)
def test_what_stands_in_the_way_is_said(option, said, tmp_path, capsys, monkeypatch):
    monkeypatch.setitem(sys.modules, "typst", None)
    assert main(["worksheet", "3", "--format", "pdf", option, "--out", str(tmp_path)]) == 1
    assert said in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


@pytest.mark.pdf
def test_every_exercise_fits_its_sheet_and_its_key():
    every = exercises(further=True)
    for pdf in printed(every, 1, 1, "all", "a4", True).values():
        assert faults(pdf, sheet_margins) == []
        text = " ".join(texts(pdf))
        assert re.findall(rf".{{30}}(?:{SCREEN_TALK}|\\[a-z]|\$| \*\*\w).{{30}}", text) == []
        assert f"{len(every)}. " in text
