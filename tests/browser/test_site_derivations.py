"""Editing a derivation in the page, and the blank one."""

import re
from html import unescape

import pytest

from probmath.live.derivations import judge
from tests.book.pages import NOTEBOOKS, ROOT, code_cells, each, read
from tests.browser.site import PHONE

expect = pytest.importorskip("playwright.sync_api").expect
pytestmark = pytest.mark.browser


def built(name, pattern):
    html = (ROOT / f"build/site/{name}.html").read_text(encoding="utf-8")
    return [unescape(re.sub("<[^>]+>", "", text)) for text in re.findall(pattern, html, re.DOTALL)]


@each(NOTEBOOKS)
def test_every_derivation_has_an_editor_whose_text_is_proved(site, path):
    bundles = [output.get("data", {}) for c in code_cells(read(path)) for output in c.outputs]
    stored = [b["text/plain"] for b in bundles if r"\begin{aligned}" in b.get("text/latex", "")]
    texts = built(path.stem, r'class="editor"[^>]*data-text="([^"]+)"')
    assert len(texts) == len(stored)
    for text, shown in zip(texts, stored, strict=True):
        status, why, accepted = judge(text)
        assert status == "right" or "\n  " not in shown, (text, why)
        assert not accepted or repr(accepted[-1]).split("\n  ")[1:] == shown.split("\n  ")[1:]


def test_the_examples_do_what_the_page_says(site):
    examples = built("your-derivations", r"<pre>(.+?)</pre>")
    assert [judge(text).status for text in examples] == ["right"] * 3
    assert judge(examples[1].partition("\n")[2]).status == "wrong"


def test_a_derivation_is_edited_checked_and_kept(page, site):
    page.set_viewport_size(PHONE)
    page.goto(f"{site}03-flinch.html")
    editor = page.locator(".editor").nth(1)
    box, verdict = editor.get_by_label("Your derivation"), editor.locator(".live-result")
    editor.locator("summary").focus()
    page.keyboard.press("Enter")
    expect(box).to_have_value(re.compile("^Given E, G independent\n"))
    books = box.input_value()
    page.keyboard.press("Tab")
    page.keyboard.press("Shift+Enter")
    expect(verdict).to_contain_text("Proved.")
    expect(editor.locator(".step .katex").first).to_be_visible()

    mine = books.partition("\n")[2]
    box.fill(mine)
    expect(verdict).to_have_count(0)
    editor.get_by_role("button", name="Check").click()
    expect(verdict).to_contain_text("False step. On line 4")

    page.reload()
    expect(box).to_have_value(mine)
    editor.get_by_role("button", name="Back to the book's").click()
    expect(box).to_have_value(books)
    editor.get_by_role("button", name="Bring mine back").click()
    expect(box).to_have_value(mine)

    page.goto(f"{site}your-derivations.html")
    page.get_by_text("Your edit in 03 flinch").click()
    expect(page.locator(".editor pre")).to_have_text(mine)


def test_the_blank_one_proves_an_inequality_and_keeps_text_as_text(page, site):
    page.emulate_media(color_scheme="dark")
    page.goto(f"{site}your-derivations.html")
    box, result = page.get_by_label("Your derivation", exact=True), page.locator(".checked")
    markup = "<img src=x onerror=alert(1)> $x$"
    box.fill(f"P(A or B)\n<= P(A) + P(B)  # {markup}")
    box.press("Control+Enter")
    expect(result.locator(".live-result")).to_contain_text("Proved.")
    expect(result.locator(".reason")).to_have_text(markup)
    box.fill("x = (b<b>bold</b>)")
    box.press("Control+Enter")
    expect(result).to_contain_text("<b>bold</b>")
    expect(result.locator("img, b")).to_have_count(0)
