"""%%answer and its kin, in a real kernel."""

import pytest
from nbformat.v4 import new_code_cell, new_notebook

from probmath.course.cells import Typed, answer_source, read_answer_cell
from tools.book import execute

CELLS = {
    "setup": "from probmath import percent",
    "tally": "%tally 3",
    "no body": "%%answer flinch-rate",
    "empty": "%%answer flinch-rate\n",
    "wrong": "%%answer flinch-rate\n70%",
    "right": "%%answer flinch-rate\n1 - 0.9 * 0.3\n= 73%",
    "not python": "%%answer did-it-miss\n54% '{x} $y?",
    "seeded": "%%answer who-moves-first seed=1\nA",
    "unknown": "%%answer flinch-rat\n1",
    "first line": "%%answer flinch-rate 73%",
    "question": "%question first-number seed=1",
}


@pytest.fixture(scope="module")
def shown(tmp_path_factory):
    notebook = new_notebook(cells=list(map(new_code_cell, CELLS.values())))
    execute(notebook, tmp_path_factory.mktemp("reader"))
    return {name: cell.outputs for name, cell in zip(CELLS, notebook.cells, strict=True)}


def test_an_empty_answer_shows_nothing(shown):
    assert shown["no body"] == shown["empty"] == []


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("wrong", "**Not yet.**"),
        ("right", "**Right.**"),
        ("not python", "I could not read"),
        ("unknown", 'Did you mean "flinch-rate"? If it is your teacher'),
        ("first line", "goes on the lines below"),
    ],
)
def test_a_cell_shows_one_verdict_and_not_the_question(shown, name, words):
    (output,) = shown[name]
    assert words in output.data["text/markdown"]
    assert "opponent" not in output.data["text/markdown"]


def test_a_saved_verdict_can_be_read_without_a_kernel(shown):
    record = {"exercise": "flinch-rate", "seed": None, "status": "right", "earned": 1, "points": 1}
    assert shown["right"][0].metadata == {"probmath": record}


def test_the_tally_follows_the_latest_answers_to_the_books_variants(shown):
    total, *groups = shown["tally"][0].data["text/plain"].splitlines()
    assert total.startswith("1 of ")
    assert groups[:2] == ["✓ Right: 3.1", "? Not marked: 3.6"]


def test_a_practice_question_comes_with_its_solution_folded(shown):
    markdown = shown["question"][0].data["text/markdown"]
    assert "attack 16 times and hit 10" in markdown and "<summary>Solution" in markdown


def test_an_answer_cell_is_read_as_it_was_written():
    assert read_answer_cell(answer_source("a-b", 7, "1\n= 2")) == Typed("a-b", 7, "1\n= 2")
    assert read_answer_cell("%%answers a-b\n1") is None
