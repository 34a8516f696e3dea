"""The stored notebooks. `pytest tests/book -k 03-flinch` checks one of them."""

import probmath
from tests.book import checks, links, quoted
from tests.book.pages import NOTEBOOKS, each, label, read, require_none

CHAPTERS = [path for path in NOTEBOOKS if label(path).isdigit() and label(path) != "00"]


def test_the_book_is_found():
    assert CHAPTERS


@each(NOTEBOOKS)
def test_quoted_results_come_from_a_cell(path):
    require_none(quoted.unsupported_numbers(read(path)))


@each(NOTEBOOKS)
def test_links_resolve(path):
    require_none(links.broken_links(path))


@each(NOTEBOOKS)
def test_neighbours_are_linked(path):
    require_none(links.unlinked_neighbours(path))


@each(NOTEBOOKS)
def test_figures_are_described(path):
    require_none(checks.undescribed_figures(read(path)))


@each(NOTEBOOKS)
def test_stored_outputs_are_clean(path):
    require_none(checks.unclean_cells(read(path)))


@each(CHAPTERS)
def test_chapter_has_figures_an_explorer_and_exercises(path):
    require_none(checks.missing_parts(read(path)))


@each(CHAPTERS)
def test_chapter_asks_its_exercises_in_order(path):
    expected = [exercise.id for exercise in probmath.exercises(chapter=int(label(path)))]
    require_none(checks.misplaced_exercises(read(path), expected))
