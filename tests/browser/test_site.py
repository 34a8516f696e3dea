"""The site's pages, built as `make site` builds them, and read in Chromium."""

import re

import pytest

from probmath.core.exact.markup import markdown_text
from probmath.course.manifest import CHAPTERS
from tests.book.pages import NOTEBOOKS, code_cells, figures, read
from tests.browser.site import DESKTOP, PHONE

expect = pytest.importorskip("playwright.sync_api").expect
pytestmark = pytest.mark.browser

SMALL_PHONE = {"width": 360, "height": 640}
BOOK_PAGES = {path.stem: path for path in NOTEBOOKS}
SOLUTION_PAGES = [f"D-solutions-{chapter:02}" for chapter in CHAPTERS]
OWN_PAGES = ["index", "notebooks", "search", "your-answers", "your-derivations"]

SETTLED = """async () => {
    document.body.offsetWidth;
    await document.fonts.ready;
    for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame);
}"""
PROSE = """article => {
    const copy = article.cloneNode(true);
    copy.querySelectorAll("pre, code, textarea, style, .katex").forEach(node => node.remove());
    return copy.textContent;
}"""
# The theme clips what is too wide for the page, so the page's own width would not show it.
CUT_OFF_WITH_NO_CUE = """article => {
    const overhang = 8;  // the theme's headings stand this far outside the column
    const edge = Math.min(article.getBoundingClientRect().right + overhang, innerWidth) + 1;
    const cutOff = node => {
        if (node.matches(".katex-mathml, .visually-hidden, textarea, input, select")) return [];
        const fault = () => [node.textContent.slice(0, 100) || node.outerHTML.slice(0, 100)];
        if (node.getBoundingClientRect().right > edge) return fault();
        if (node.matches(".katex-base")) return [];
        const clips = getComputedStyle(node).overflowX !== "visible";
        if (clips && node.scrollWidth > node.clientWidth + 2)
            return node.dataset.scrolls && node.tabIndex === 0 ? [] : fault();
        return [...node.children].flatMap(cutOff);
    };
    return cutOff(article);
}"""


def resize(page, size):
    page.set_viewport_size(size)
    page.evaluate(SETTLED)


def brightness(element, colour):
    text = element.evaluate("(node, name) => getComputedStyle(node)[name]", colour)
    return sum(map(int, re.findall(r"\d+", text)[:3])) / (3 * 255)


@pytest.mark.parametrize("name", [*OWN_PAGES, *BOOK_PAGES, *SOLUTION_PAGES])
def test_page_is_typeset_and_fits(page, site, name):
    page.set_viewport_size(PHONE)
    page.goto(f"{site}{name}.html")
    article = page.locator("article")
    assert article.locator("details[open]").count() == 0
    article.locator("details").evaluate_all("all => all.forEach(node => node.open = true)")
    expect(article.locator(".tex:not(.typeset), .katex-error")).to_have_count(0)
    markup = r".{0,30}(?:\$|\\[a-zA-Z(\[]|\| *:?--|\*\*|<!--).{0,30}"
    assert re.findall(markup, article.evaluate(PROSE)) == []

    if name in BOOK_PAGES:
        stored = [figure for cell in code_cells(read(BOOK_PAGES[name])) for figure in figures(cell)]
        assert article.locator(".cell_output img[alt]:visible").count() == len(stored)

    for size in (PHONE, SMALL_PHONE, DESKTOP):
        resize(page, size)
        assert article.evaluate(CUT_OFF_WITH_NO_CUE) == [], size
        assert page.evaluate("document.documentElement.scrollWidth") <= size["width"]


def test_mathematics_and_solutions_need_no_script(browser, site):
    with browser.new_context(java_script_enabled=False, viewport=PHONE) as context:
        page = context.new_page()
        page.goto(f"{site}D-solutions.html#solution-3-1")
        page.locator("#solution-3-1").click()
        page.locator("summary").first.click()
        expect(page.locator("details .katex-html").first).to_be_visible()


def test_reasons_stand_beside_their_lines_or_on_a_phone_under_them(page, site):
    page.goto(f"{site}00-start-here.html")
    steps = page.locator(".derivation").first.locator(".step:has(.reason)")
    expect(steps.locator(".reason").first).to_have_text("multiply out the square")
    for size, is_beside in [(DESKTOP, True), (PHONE, False)]:
        resize(page, size)
        signs, lines, reasons = (
            [part.bounding_box() for part in steps.locator(kind).all()]
            for kind in (".sign", ".line", ".reason")
        )
        assert len(signs) == 3 and len({sign["x"] for sign in signs}) == 1
        for line, reason in zip(lines, reasons, strict=True):
            assert (reason["x"] >= line["x"] + line["width"]) == is_beside
            assert (reason["y"] >= line["y"] + line["height"] - 1) != is_beside


def test_a_sign_stands_by_the_first_row_of_a_line_that_wraps(page, site):
    page.goto(f"{site}21-two-clocks.html")
    resize(page, PHONE)
    step = page.locator(".derivation", has_text="take the four slopes").locator(".step").first
    sign, line = (step.locator(kind).bounding_box() for kind in (".sign", ".line"))
    assert line["height"] > 3 * sign["height"]
    assert sign["y"] + sign["height"] / 2 < line["y"] + line["height"] / 2


def test_the_one_hit_ko_formula_is_whole_on_a_phone(page, site):
    page.goto(f"{site}A-formulas.html")
    resize(page, PHONE)
    formula = page.locator(".formula", has_text=re.compile("one-hit", re.IGNORECASE)).first
    pieces = [piece.bounding_box() for piece in formula.locator(".equation .katex-base").all()]
    assert max(piece["x"] + piece["width"] for piece in pieces) <= PHONE["width"]


@pytest.mark.parametrize(
    ("name", "kind"),
    [("A-formulas", ".table-wrapper"), ("your-derivations", "pre"), ("A-formulas", ".equation")],
)
def test_what_is_too_wide_shows_an_arrow_and_scrolls_by_keyboard(page, site, name, kind):
    page.goto(f"{site}{name}.html")
    page.locator("article details").evaluate_all("all => all.forEach(node => node.open = true)")
    resize(page, SMALL_PHONE)
    box = page.locator(f"{kind}[data-scrolls]").first.element_handle()
    assert "svg" in box.evaluate("node => getComputedStyle(node).backgroundImage")
    box.focus()
    for _ in range(40):
        page.keyboard.press("ArrowRight")
    page.wait_for_function("node => node.dataset.scrolls === 'back'", arg=box)
    resize(page, DESKTOP)
    assert box.get_attribute("data-scrolls") is None


def test_typeset_fills_marked_mathematics_and_leaves_typed_text(page, site):
    from probmath.live.html import from_markdown

    typed = r'$x$ \(y\) <b class="tex">z</b>'
    page.goto(f"{site}notebooks.html")
    page.locator("article").evaluate(
        """async (article, html) => {
            article.innerHTML = html;
            await (await import(new URL("_static/maths.js", location))).typeset(article);
        }""",
        from_markdown(f"I read $a^2$.\n\n{markdown_text(typed)}"),
    )
    expect(page.locator("article .katex")).to_have_count(1)
    expect(page.locator("article p").last).to_have_text(typed)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_kind_of_ink_can_be_read(page, site, scheme):
    page.emulate_media(color_scheme=scheme)
    page.goto(f"{site}00-start-here.html")
    paper = brightness(page.locator("body"), "backgroundColor")
    assert (paper < 0.5) == (scheme == "dark")
    for ink in ["details p", ".line .katex", ".reason", ".cell_output pre", ".cell_input pre"]:
        assert abs(brightness(page.locator(ink).first, "color") - paper) > 0.5, ink


def test_an_old_link_to_a_solution_arrives_and_opens_only_that_one(page, site):
    page.goto(f"{site}D-solutions.html#solution-3-10")
    expect(page).to_have_url(f"{site}D-solutions-03.html#solution-3-10")
    opened = page.locator("section > section:has(details[open])")
    expect(opened.locator("h2")).to_contain_text("3.10")
    expect(opened.locator("h2")).to_be_in_viewport()
    opened.get_by_role("link", name="Back to the exercise").click()
    expect(page.locator("section:target > h3")).to_contain_text("3.10")


def test_the_front_page_leads_into_the_book(page, site):
    page.goto(site)
    expect(page.locator("article .exercise")).to_have_count(1)
    links = page.locator(".sidebar-tree .toctree-l1 > a").evaluate_all(
        "all => all.map(a => a.href)"
    )
    assert links[: len(NOTEBOOKS)] == [f"{site}{name}.html" for name in BOOK_PAGES]
    part = page.locator(".sidebar-tree .caption:has-text('II. Stacking luck') + ul a")
    assert [title.split(".")[0] for title in part.all_inner_texts()] == ["5", "6", "7"]
    page.get_by_role("link", name="Start chapter 1").press("Enter")
    page.get_by_role("link", name=re.compile("^Next")).press("Enter")
    expect(page.locator("h1")).to_contain_text("2. One thing after another")
