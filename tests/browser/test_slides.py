"""The decks, opened from a copied folder with no network, as in a lecture hall."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from probmath import Derivation
from tests.browser.lab import PANEL, PATIENCE_SECONDS, save
from tools.slides.__main__ import main
from tools.slides.export import LECTURES
from tools.slides.outline import Outline

# In pixels of a slide that is 720 high. Superscripts and the like are smaller, as in print.
SMALLEST_TYPE = 24
SMALLEST_FIGURE = 1.15

# It shares nothing with fit.js: it takes the box of every run of text and every picture.
MEASURE = """() => Reveal.getSlides().map((slide) => {
  const { h, v } = Reveal.getIndices(slide);
  Reveal.slide(h, v, 999);
  const boxes = [], sizes = [], range = document.createRange();
  const texts = document.createTreeWalker(slide, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const parent = texts.currentNode.parentElement;
    if (!/[^\\s\\u200b]/.test(texts.currentNode.data) || parent.closest("aside, math")) continue;
    range.selectNode(texts.currentNode);
    boxes.push(...range.getClientRects());
    sizes.push(parseFloat(getComputedStyle(parent.closest(".katex") ?? parent).fontSize));
  }
  const pictures = [...slide.querySelectorAll(":scope > div img")];
  const frames = pictures.map((picture) => picture.getBoundingClientRect());
  const isOut = (box) => box.left < 20 || box.top < 10 || box.right > 1260 || box.bottom > 705;
  const meet = (a, b) =>
    Math.min(a.right - b.left, b.right - a.left, a.bottom - b.top, b.bottom - a.top) > 4;
  return {
    overflows: [...boxes, ...frames].some(isOut),
    covered: frames.some((frame) => boxes.some((box) => meet(box, frame))),
    type: Math.min(...sizes),
    figure: Math.min(9, ...pictures.map((it) => it.offsetWidth / it.getAttribute("width"))),
    untypeset: [...slide.querySelectorAll(".tex:not(:has(.katex)), .katex-error")].length,
  };
})"""


@pytest.fixture(scope="module")
def decks(tmp_path_factory):
    built = tmp_path_factory.mktemp("slides") / "built"
    assert main(["--to", str(built)]) == 0
    return built.rename(built.with_name("on a stick"))


@pytest.fixture(scope="module")
def hall(browser):
    with browser.new_context(viewport={"width": 1280, "height": 720}, offline=True) as context:
        context.set_default_timeout(PATIENCE_SECONDS * 1000)
        yield context.new_page()


@pytest.fixture
def show(hall):
    """Opens a deck. Fails its test on a script error, a missing file or a request elsewhere."""
    problems, folders = [], ["data:"]
    listeners = {
        "pageerror": lambda error: problems.append(error),
        "requestfailed": lambda sent: problems.append(sent.url),
        "request": lambda sent: sent.url.startswith(tuple(folders)) or problems.append(sent.url),
    }
    for event, listener in listeners.items():
        hall.on(event, listener)

    def opened(deck):
        folders.append(deck.parent.as_uri())
        hall.goto(deck.as_uri())
        hall.wait_for_selector(".reveal.ready")
        return hall

    yield opened
    for event, listener in listeners.items():
        hall.remove_listener(event, listener)
    assert problems == []


def faults(slides):
    return {
        number: slide
        for number, slide in enumerate(slides, 1)
        if slide["overflows"]
        or slide["covered"]
        or slide["untypeset"]
        or slide["type"] < SMALLEST_TYPE
        or slide["figure"] < SMALLEST_FIGURE
    }


def go_to(page, words):
    """The first slide that shows these words."""
    slide = page.locator(
        "section > section", has=page.locator(":scope > div", has_text=words)
    ).first
    slide.evaluate("slide => Reveal.slide(Reveal.getIndices(slide).h)")
    return slide


@pytest.mark.browser
@pytest.mark.parametrize("lecture", LECTURES, ids=lambda page: page.name)
def test_every_slide_fits_and_can_be_read_from_the_back(lecture, decks, show):
    slides = show(decks / f"{lecture.name}.html").evaluate(MEASURE)
    assert faults(slides) == {}
    assert 15 <= len(slides) <= 25


@pytest.mark.browser
def test_the_measure_sees_a_slide_that_overflows_and_type_that_is_small(decks, show):
    page = show(decks / "03-flinch.html")
    page.add_style_tag(
        content="blockquote { padding-top: 700px !important } li { font-size: 20px }"
    )
    found = faults(page.evaluate(MEASURE)).values()
    assert any(slide["overflows"] for slide in found) and any(s["type"] == 20 for s in found)


@pytest.mark.browser
def test_arrow_keys_reveal_a_derivation_line_by_line_with_its_reasons(decks, show):
    page = show(decks / "03-flinch.html")
    slide = go_to(page, "Independence means no news")
    seen = []
    for key in ["ArrowRight"] * 4 + ["ArrowLeft"]:
        page.keyboard.press(key)
        page.wait_for_function("!document.getAnimations().length")
        reasons = slide.locator(".reason:visible").all_inner_texts()
        seen.append((slide.locator(".line:visible").count(), reasons))
    reasons = ["the definition", "independence", "cancel"]
    assert seen == [(lines, reasons[: lines - 1]) for lines in (1, 2, 3, 4, 3)]


@pytest.mark.browser
def test_the_speakers_window_has_the_prose_with_its_mathematics(decks, show):
    page = show(decks / "03-flinch.html")
    go_to(page, "The general multiplication rule")
    with page.expect_popup() as opening:
        page.keyboard.press("s")
    with opening.value as speaker:
        notes = speaker.locator(".speaker-controls-notes .value")
        notes.locator("math").first.wait_for()
        assert "It is the definition, multiplied through by" in notes.inner_text()


@pytest.mark.browser
def test_what_a_teacher_overfills_goes_on_to_further_slides(show, tmp_path):
    long = Derivation("x/2")
    for step in range(1, 15):
        long = long.step(f"(x + {step})/2 - {step}/2", f"reason {step}")
    items = "\n".join(f"{number}. Item {number}" for number in range(1, 41))
    cells = [
        new_markdown_cell(f"## Mine\n\n{items}\n\n> A closing thought."),
        new_code_cell(
            "long", outputs=[new_output("display_data", {"text/latex": long._repr_latex_()})]
        ),
    ]
    for cell in cells:
        cell.metadata.slideshow = {"slide_type": "slide"}
    nbformat.write(new_notebook(cells=cells), tmp_path / "mine.ipynb")
    assert main([str(tmp_path / "mine.ipynb"), "--to", str(tmp_path)]) == 0
    page = show(tmp_path / "mine.html")
    assert faults(page.evaluate(MEASURE)) == {}
    assert page.locator("li").all_text_contents() == [f"Item {n}" for n in range(1, 41)]
    assert page.locator("ol").last.evaluate("list => list.start + list.children.length") == 41
    reasons = dict.fromkeys(page.locator(".reason").all_text_contents())
    assert list(reasons) == [f"reason {step}" for step in range(1, 15)]
    assert set(page.locator("h2").all_text_contents()) == {"Mine"}


@pytest.mark.browser
def test_a_slide_type_set_in_jupyterlab_reaches_the_deck(lab):
    cell = new_markdown_cell("## Dice\n\nRoll one. Then another.")
    cell.metadata.slideshow = {"slide_type": "skip", "show": ["Roll … one."]}
    page = lab.open_new(cell)
    page.get_by_title("Property Inspector").click()
    page.get_by_text("Common Tools").click()
    page.locator("select", has_text="Sub-Slide").select_option(label="Slide")
    save(page)
    saved = lab.book / page.evaluate(f"{PANEL}.context.path")
    page.close()
    (slide,) = Outline(nbformat.read(saved, as_version=4), lab.book, {}).slides
    assert slide.parts == [("<p>Roll one.</p>\n", False)]
