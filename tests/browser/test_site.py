"""The static site, built as `make site` builds it, and read in Chromium."""

import re
from urllib.parse import urldefrag

import pytest

from tests.book.pages import NOTEBOOKS, code_cells, each, figures, read
from tests.browser.site import DESKTOP, PHONE

expect = pytest.importorskip("playwright.sync_api").expect
pytestmark = pytest.mark.browser

TEXT_OUTSIDE_CODE_AND_MATHS = """article => {
    const copy = article.cloneNode(true);
    copy.querySelectorAll("pre, code, mjx-container").forEach(node => node.remove());
    return copy.textContent;
}"""
# The theme clips what is too wide for the page, so the page's own width would not show it.
OUT_OF_REACH = """article => {
    const overhang = 8;  // the theme's headings stand this far outside the column
    const edge = Math.min(article.getBoundingClientRect().right + overhang, innerWidth) + 1;
    const tooWide = node => {
        if (node.getBoundingClientRect().right > edge) return [node.outerHTML.slice(0, 200)];
        if (getComputedStyle(node).overflowX === "auto") return [];
        return [...node.children].flatMap(tooWide);
    };
    return tooWide(article);
}"""


def visit(page, url):
    page.goto(url)
    page.evaluate("async () => { await window.MathJax?.startup.promise }")


def brightness(element, colour):
    text = element.evaluate("(node, name) => getComputedStyle(node)[name]", colour)
    return sum(map(int, re.findall(r"\d+", text)[:3])) / (3 * 255)


@each(NOTEBOOKS)
def test_page_is_typeset_and_fits(page, site, path):
    visit(page, f"{site}{path.stem}.html")
    article = page.locator("article")
    folded = [cell for cell in read(path).cells if "hide-input" in cell.metadata.get("tags", [])]
    code = article.locator(".tag_hide-input .cell_input")
    assert [part.is_visible() for part in code.all()] == [False] * len(folded)
    page.locator("details").evaluate_all("all => all.forEach(node => node.open = true)")
    assert all(part.is_visible() for part in code.all())

    # MathJax shows a command that it does not know in red, and does not call that an error.
    assert article.locator("merror, mtext[mathcolor=red]").all_text_contents() == []
    text = article.evaluate(TEXT_OUTSIDE_CODE_AND_MATHS)
    assert re.findall(r".{0,30}(?:\$|\\[a-zA-Z(\[]|\| *:?--|\*\*).{0,30}", text) == []

    stored = [figure for cell in code_cells(read(path)) for figure in figures(cell)]
    shown = article.locator(".cell_output img").evaluate_all(
        "all => all.map(image => image.naturalWidth > 0 && image.alt)"
    )
    assert shown == [" ".join(figure.metadata["image/png"]["alt"].split()) for figure in stored]
    assert page.locator(".reading-copy").count() == 1

    for size, scheme in [(DESKTOP, "light"), (PHONE, "dark")]:
        page.set_viewport_size(size)
        page.emulate_media(color_scheme=scheme)
        assert article.evaluate(OUT_OF_REACH) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= size["width"]


@pytest.mark.parametrize("size", [DESKTOP, PHONE], ids=["desktop", "phone"])
@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_hint_unfolds_and_can_be_read(page, site, size, scheme):
    page.set_viewport_size(size)
    page.emulate_media(color_scheme=scheme)
    visit(page, site)
    hint = page.locator("details > p").first
    expect(hint).to_be_hidden()
    page.get_by_text("Hint 1").first.click()
    expect(hint).to_be_visible()

    paper = brightness(page.locator("body"), "backgroundColor")
    assert (paper < 0.5) == (scheme == "dark")
    for ink in ["details > p", ".cell_output mjx-math", ".cell_output pre", ".cell_input pre"]:
        assert abs(brightness(page.locator(ink).first, "color") - paper) > 0.5, ink


def test_contents_hold_every_page_in_its_part(page, site):
    visit(page, site)
    links = page.locator(".sidebar-tree a").evaluate_all("all => all.map(link => link.href)")
    assert [urldefrag(link).url for link in links[1:]] == [
        f"{site}{path.stem}.html" for path in NOTEBOOKS[1:]
    ]
    part = page.locator(".sidebar-tree .caption:has-text('II. Stacking luck') + ul a")
    assert [title.split(".")[0] for title in part.all_inner_texts()] == ["5", "6", "7"]


def test_links_lead_to_a_heading_and_to_another_chapter(page, site):
    visit(page, f"{site}01-one-roll.html")
    page.locator("article").get_by_role("link", name="Contents").last.click()
    expect(page.locator("section:target > h2")).to_contain_text("Contents")
    page.locator("article").get_by_role("link", name="Flinch", exact=True).click()
    expect(page.locator("h1")).to_contain_text("3. Flinch")


def test_search_finds_a_chapter(page, site):
    visit(page, site)
    page.get_by_placeholder("Search").fill("hypergeometric")
    page.keyboard.press("Enter")
    page.locator("#search-results").get_by_role("link", name="9. Counting").first.click()
    expect(page.locator("h1")).to_contain_text("9. Counting")
