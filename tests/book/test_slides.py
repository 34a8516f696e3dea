"""What tools/slides puts on a slide, and what the book's chapters ask of it."""

import base64

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from probmath.course.manifest import BOOK
from tools.slides.__main__ import main
from tools.slides.export import LECTURES, write_deck
from tools.slides.outline import Outline

MIXED = """\
That closes the last topic.

## Dice

A die has six faces. Each is as *likely* as any other. Roll one now.

> **The rule.** Count the faces.

<!-- given: 1/6 -->

A remark, for the speaker.
"""


def marked(source, kind="slide", new=new_markdown_cell, **more):
    return new(source, metadata={"slideshow": {"slide_type": kind, **more}})


def ran(source, data, kind="slide"):
    cell = marked(source, kind, new_code_cell)
    cell.update(execution_count=1, outputs=[new_output("display_data", data)])
    return cell


def words(html):
    return " ".join(BeautifulSoup(html, "html.parser").text.split())


def outline(*cells):
    return Outline(new_notebook(cells=list(cells)), BOOK, {})


def shown(*cells):
    return [
        [words(slide.heading), *(words(html) for html, _ in slide.parts)]
        for slide in outline(*cells).slides
    ]


def test_a_cell_shows_what_is_set_off_and_its_prose_goes_to_the_notes():
    cells = marked("## Coins\n\nToss one.\n\nToss two."), marked(MIXED)
    assert shown(*cells) == [["Coins", "Toss one."], ["Dice", "The rule. Count the faces."]]
    assert [list(map(words, slide.notes)) for slide in outline(*cells).slides] == [
        ["Toss two.", "That closes the last topic."],
        [
            "A die has six faces. Each is as likely as any other. Roll one now.",
            "A remark, for the speaker.",
        ],
    ]


def test_with_nothing_set_off_and_no_heading_a_cell_shows_its_last_paragraph():
    assert shown(new_markdown_cell("## Dice"), marked("So far.\n\nNext:")) == [["Dice", "Next:"]]


@pytest.mark.parametrize("dots", ["…", "..."])
def test_show_picks_passages_and_slide_breaks(dots):
    show = [f"A die {dots} six  faces.", "Roll one", "---", "The rule"]
    assert shown(marked(MIXED, show=show)) == [
        ["Dice", "A die has six faces.", "Roll one now."],
        ["Dice", "The rule. Count the faces."],
    ]


@pytest.mark.parametrize(("show", "said"), [(["A coin"], '"A coin"'), (3, "not a list")])
def test_a_show_that_does_not_fit_is_named_and_the_rule_stands_in(show, said):
    (problem,) = outline(marked(MIXED, show=show)).problems
    assert problem.startswith('Cell 1 ("That closes') and said in problem
    assert shown(marked(MIXED, show=show)) == shown(marked(MIXED))


def test_an_unmarked_cell_is_a_note_and_a_skipped_one_is_nowhere():
    cells = marked("Up."), marked("Aside.", ""), marked("Secret.", "skip"), new_code_cell("x = 1")
    (slide,) = outline(*cells).slides
    assert (len(slide.parts), list(map(words, slide.notes))) == (1, ["Aside."])


def test_code_is_shown_only_when_its_result_is_bare_text():
    table = ran("table()", {"text/markdown": "**Six**", "text/plain": "Six"})
    assert shown(table, ran("1 < 2", {"text/plain": "True"})) == [
        ["", "Six"],
        ["", "1 < 2", "True"],
    ]


def test_a_cell_that_was_never_run_is_named():
    assert outline(marked("draw()", new=new_code_cell)).problems == [
        'Cell 1 ("draw()"): it has not been run.'
    ]


def test_a_teachers_pictures_are_inside_the_deck(tmp_path):
    (tmp_path / "my board.png").write_bytes(b"board")
    cell = marked("![](attachment:a.png)\n\n![](my%20board.png)\n\n![](lost.png)")
    cell.attachments = {"a.png": {"image/png": "cGFzdGVk"}}
    nbformat.write(new_notebook(cells=[cell]), tmp_path / "mine.ipynb")
    deck, (problem,) = write_deck(tmp_path / "mine.ipynb", tmp_path)
    sources = [image["src"] for image in BeautifulSoup(deck.read_text(), "html.parser")("img")]
    assert [base64.b64decode(each.split(",")[1]) for each in sources[:2]] == [b"pasted", b"board"]
    assert "lost.png is missing" in problem


def test_an_exercises_solution_is_for_the_speaker_alone(tmp_path):
    deck, _ = write_deck(BOOK / "03-flinch.ipynb", tmp_path)
    slides = BeautifulSoup(deck.read_text(encoding="utf-8"), "html.parser").select(
        "section section"
    )
    (slide,) = (slide for slide in slides if "Exercise 3.5 Who is to blame?" in slide.text)
    assert slide.aside.extract().select(".derivation")
    assert words(slide.text).endswith("What is the chance that you flinched?")


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (None, "not a file"),
        ("{", "not valid JSON"),
        ('{"cells": [], "metadata": {}}', "slide type"),
    ],
)
def test_a_file_that_gives_no_deck_is_named_with_the_reason(content, said, tmp_path, capsys):
    if content:
        (tmp_path / "mine.ipynb").write_text(content)
    assert main([str(tmp_path / "mine.ipynb"), "--to", str(tmp_path / "decks")]) == 1
    assert said in capsys.readouterr().err and not (tmp_path / "decks").exists()


@pytest.mark.parametrize("page", LECTURES, ids=lambda page: page.name)
def test_a_chapters_marks_fit_its_cells_and_make_a_lecture(page):
    lecture = outline(*nbformat.v4.reads((BOOK / page.file).read_text(encoding="utf-8")).cells)
    assert lecture.problems == []
    headings = [words(slide.heading) for slide in lecture.slides]
    assert headings[:2] == [page.heading] * 2 and all(headings)
    on_slides = "".join(html for slide in lecture.slides for html, _ in slide.parts)
    assert on_slides.count("<img") >= 3 and '<span class="step">' in on_slides
    if page.number:
        assert "Summary" in headings and headings[-1].startswith(f"Exercise {page.number}.")
