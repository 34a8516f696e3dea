"""The whole book, read back from its pages."""

import re

import pypdfium2 as pdfium
import pytest

from probmath import exercises
from probmath.course.manifest import BOOK, CHAPTERS, PAGES
from tests.paper.pages import faults, texts
from tools.pdf.book import Book

pytestmark = pytest.mark.pdf


@pytest.fixture(scope="module")
def book():
    return Book()


@pytest.fixture(scope="module")
def pdf(book):
    """A missing glyph, or a reference to nowhere, stops this."""
    return book.pdf()


@pytest.fixture(scope="module")
def pages(pdf):
    """Each page's text, by the number that is printed on it."""
    document = pdfium.PdfDocument(pdf)
    return {document.get_page_label(index): text for index, text in enumerate(texts(pdf))}


def test_nothing_runs_off_the_edge(pdf):
    assert faults(pdf, lambda number: (22, 17.8) if number % 2 else (17.8, 22)) == []


def test_the_contents_give_the_page_on_which_each_chapter_opens(pages):
    contents = " ".join(text for number, text in pages.items() if not number.isdigit())
    for page in PAGES[1:]:
        number = re.search(rf"{page.label} {re.escape(page.title)} (\d+)", contents)[1]
        assert re.search(rf"(CHAPTER|APPENDIX) {page.label} {re.escape(page.title)}", pages[number])


def test_each_exercise_and_its_solution_give_each_others_page(pages):
    numbers = [
        f"{chapter}.{index + 1}"
        for chapter in CHAPTERS
        for index in range(len(exercises(chapter, further=True)))
    ]
    line = r"\b(\d+\.\d+) [^.]{3,60}? (?:Hints p\. (\d+) · Solution|Exercise) p\. (\d+)"
    found = [(page, *row) for page, text in pages.items() for row in re.findall(line, text)]
    asked = {number: (page, other) for page, number, hints, other in found if hints}
    solved = {number: (other, page) for page, number, hints, other in found if not hints}
    assert list(asked) == numbers
    assert asked == solved
    assert [n for _, n, hints, _ in found if hints and f"{n} " not in pages[hints]] == []


def test_every_figure_is_there(pages):
    files = (page.file for page in PAGES[1:] if page.label != "C")
    stored = sum((BOOK / file).read_text("utf-8").count('"image/png": "') for file in files)
    assert len(re.findall(r"Figure \w+\.\d+", " ".join(pages.values()))) == stored


@pytest.mark.parametrize("term", ["sample space", "partition", "martingale", "standard deviation"])
def test_the_index_leads_to_a_terms_definition(term, pages):
    index = " ".join(list(pages.values())[-5:])
    assert term in pages[re.search(rf"{term}, (\d+)", index)[1]]


def test_the_index_files_no_term_that_the_book_has_dropped(book, pdf):
    assert book.index.unused == set()


def test_no_markup_and_no_menu_is_left(pages):
    left = r"\\[a-z]{2}|\$|<!--|<details|\]\(|%%|%tally|%question"
    left += r"|folded|Run All|Shift \+ Enter|Previous:|To move the con"
    assert re.findall(rf".{{30}}(?:{left}).{{30}}", " ".join(pages.values())) == []
