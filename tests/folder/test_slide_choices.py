"""A teacher's slides and the book's, through an update."""

import pytest

from probmath.cli import main
from probmath.course.folder.edition import fingerprint
from probmath.course.manifest import BOOK, CHAPTERS
from tests.folder.readers import FLINCH, place, read, save, version_1

SLIDE, SKIP, FRAGMENT = ({"slide_type": kind} for kind in ("slide", "skip", "fragment"))
TREES = "Multiply along each branch of the tree, and add the leaves."
REWORDED = "Multiply along each branch of a tree, and then add the leaves up."
FIRST = {"# 3. Flinch": SLIDE, TREES: SLIDE | {"show": ["Multiply along"]}, "Bayes.": None}


def slides(path):
    return {cell.source: cell.metadata.get("slideshow") or None for cell in read(path).cells}


@pytest.fixture
def publish(tmp_path, monkeypatch):
    """Makes an edition, and brings the teacher's folder to it."""
    monkeypatch.setattr("probmath.course.folder.update.BOOK", tmp_path / "book")
    monkeypatch.setattr("probmath.course.folder.update.PAGES", [CHAPTERS[3]])
    mine = tmp_path / "mine"

    def edition(cells):
        notebook = read(save(tmp_path / "book" / FLINCH, list(cells)))
        for cell, how in zip(notebook.cells, cells.values(), strict=True):
            cell.id = fingerprint(cell.source)
            cell.metadata = {"slideshow": how} if how else {}
        save(tmp_path / "book" / FLINCH, notebook)
        assert (
            main(["update", str(mine)] if mine.exists() else ["open", str(mine), "--no-lab"]) == 0
        )
        return mine / FLINCH

    return edition


def choose(path, text, **how):
    notebook = read(path)
    notebook.cells[place(notebook, text)].metadata.setdefault("slideshow", {}).update(how)
    save(path, notebook)


def test_the_books_new_choices_reach_cells_that_the_teacher_left_alone(publish):
    choose(publish(FIRST), "Bayes", slide_type="")  # JupyterLab writes this on any cell it inspects
    second = {"# 3. Flinch": SLIDE, TREES: None, "Bayes.": FRAGMENT}
    assert slides(publish(second)) == second


def test_a_teachers_choices_outlast_two_editions(publish):
    mine = publish(FIRST)
    choose(mine, "# 3", slide_type="")
    choose(mine, "Bayes", slide_type="skip")
    for ending in ("P.S.", "P.P.S."):
        edition = FIRST | {"Bayes.": SLIDE, ending: None}
        assert slides(publish(edition)) == edition | {"# 3. Flinch": None, "Bayes.": SKIP}


def test_a_reworded_cell_takes_the_teachers_type_and_the_books_new_passages(publish):
    choose(publish(FIRST), TREES, slide_type="fragment")
    passages = {"show": ["Multiply … tree,"]}
    assert slides(publish({"# 3. Flinch": SLIDE, REWORDED: SLIDE | passages})) == {
        "# 3. Flinch": SLIDE,
        REWORDED: FRAGMENT | passages,
    }


def test_an_edited_cell_takes_the_books_new_choice(publish):
    mine = publish(FIRST)
    notebook = read(mine)
    notebook.cells[-1].source = "Bayes, and Price."
    save(mine, notebook)
    assert slides(publish(FIRST | {"Bayes.": SLIDE}))["Bayes, and Price."] == SLIDE


def test_a_choice_made_in_version_1_is_kept(tmp_path, monkeypatch):
    monkeypatch.setattr("probmath.course.folder.update.PAGES", [CHAPTERS[3]])
    mine = save(tmp_path / FLINCH, version_1())
    choose(mine, "# 3. Flinch", slide_type="subslide")
    assert main(["update", str(tmp_path)]) == 0
    expected = slides(BOOK / FLINCH)
    opening = next(iter(expected))
    assert slides(mine) == expected | {opening: expected[opening] | {"slide_type": "subslide"}}
