"""Chapter 2 as a reader meets it in JupyterLab."""

import pytest

from tests.book.checks import explorer_cells
from tests.book.pages import code_cells, figures, read
from tests.browser.lab import outputs, run_all

pytestmark = pytest.mark.browser
expect = pytest.importorskip("playwright.sync_api").expect

CHAPTER = "02-one-thing-after-another.ipynb"


@pytest.fixture(scope="module")
def unrun(lab):
    return lab.open(CHAPTER)


@pytest.fixture(scope="module")
def verdicts(lab):
    answers = ["3A/8", "A/4", "<img src=x onerror=alert(1)> $x$"]
    checks = [f'exercise("confused-and-paralysed").check("{answer}")' for answer in answers]
    page = lab.open_new("from probmath import exercise", *checks)
    run_all(page)
    expect(outputs(page)).to_have_count(len(answers))
    return outputs(page).all()


def test_figures_show_before_the_chapter_is_run(lab, unrun):
    stored = sum(len(figures(cell)) for cell in code_cells(read(lab.book / CHAPTER)))
    pictures = outputs(unrun).locator("img")
    assert stored >= 4
    expect(pictures).to_have_count(stored)
    for picture in pictures.all():
        picture.scroll_into_view_if_needed()
        expect(picture).not_to_have_js_property("naturalWidth", 0)
    expect(unrun.get_by_text("Error displaying widget")).to_have_count(0)
    expect(unrun.get_by_text("Loading widget")).to_have_count(0)


def test_stored_outputs_render_though_the_notebook_is_untrusted(lab, unrun):
    stored = [output for cell in code_cells(read(lab.book / CHAPTER)) for output in cell.outputs]
    expect(outputs(unrun)).to_have_count(len(stored))
    for output, shown in zip(stored, outputs(unrun).all(), strict=True):
        if set(output.get("data", ())) - {"text/plain"}:
            expect(shown).not_to_have_attribute("data-mime-type", "text/plain")


def test_mathematics_renders(unrun):
    expect(unrun.locator(".jp-MarkdownCell mjx-container").first).to_be_visible()
    formulas = unrun.locator(".jp-RenderedLatex")
    expect(formulas.first).to_be_visible()
    expect(formulas.filter(has_not=unrun.locator("mjx-container"))).to_have_count(0)
    expect(unrun.locator("mjx-merror")).to_have_count(0)


def test_a_slider_changes_the_picture_after_run_all(lab):
    # A copy, so that its kernel and its outputs are not those of the unrun chapter.
    (lab.book / "run.ipynb").write_bytes((lab.book / CHAPTER).read_bytes())
    page = lab.open("run.ipynb")
    run_all(page)
    explorers = outputs(page).filter(has=page.locator(".probmath-controls"))
    expect(explorers).to_have_count(len(explorer_cells(read(lab.book / CHAPTER))))
    assert page.locator(".jupyter-widgets-error-widget").count() == 0

    with_slider = explorers.filter(has=page.get_by_role("slider"))
    explorer = with_slider.filter(has=page.locator("img:visible")).first
    picture, slider = explorer.locator("img"), explorer.get_by_role("slider").first
    before = picture.get_attribute("src")
    at_start = slider.get_attribute("aria-valuenow") == slider.get_attribute("aria-valuemin")
    slider.press("End" if at_start else "Home")
    expect(picture).not_to_have_attribute("src", before)
    expect(picture).not_to_have_js_property("naturalWidth", 0)


def test_a_right_and_a_wrong_answer_get_their_verdicts(verdicts):
    right, wrong, _ = verdicts
    expect(right).to_have_attribute("data-mime-type", "text/markdown")
    expect(right).to_contain_text("Right.")
    expect(wrong).to_contain_text("Not yet.")


def test_an_unreadable_answer_is_shown_as_text(verdicts):
    unread = verdicts[-1]
    expect(unread).to_contain_text("I could not read")
    # Once the question's own mathematics is typeset, the answer's $x$ would have been too.
    expect(unread.locator("mjx-container").first).to_be_visible()
    expect(unread).to_contain_text("<img src=x onerror=alert(1)> $x$")
    expect(unread.locator("img")).to_have_count(0)
