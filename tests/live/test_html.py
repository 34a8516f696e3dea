"""Markdown and LaTeX as the site's HTML."""

import json
from html.parser import HTMLParser

import pytest

from probmath import Derivation, Formula
from probmath.core.exact.markup import markdown_text
from probmath.core.notation.typeset import latex_text
from probmath.course.manifest import BOOK
from probmath.live.html import from_latex, from_markdown
from probmath.live.tex import breakable, clauses, words_of

TYPED = [
    "<img src=x onerror=alert(1)>",
    '<span class="tex">x</span>',
    "$x$ and $$y$$",
    r"\(x\) \href{a}{b}",
    "**bold** `code` [link](page) ![image](page)",
    "# 100% of a_b & {c} ^ ~",
    "1. &amp; | a |",
]


class Read(HTMLParser):
    """The tags in some HTML, and the text that stands directly in each class."""

    def __init__(self, html):
        super().__init__()
        self.tags, self.open, self.texts, self.text = set(), [], {}, ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.open.append(dict(attributes).get("class"))

    def handle_endtag(self, tag):
        self.open.pop()

    def handle_data(self, data):
        self.text += data
        if self.open:
            self.texts.setdefault(self.open[-1], []).append(data.removeprefix(r"\displaystyle "))


def test_a_derivation_has_an_element_for_each_given_sign_line_and_reason():
    proof = Derivation("p + p", p="probability", label="both").step("2p", "add").step("<= 2")
    page = Read(from_latex(proof._repr_latex_()))
    assert page.texts["tex"] == [r"p \in [0, 1]", "=", "p + p", "=", r"2\,p", r"\le", "2"]
    assert (page.texts["label"], page.texts["reason"]) == (["both"], ["add"])


@pytest.mark.parametrize("dollars", ["$", "$$"])
def test_a_derivation_in_markdown_is_laid_out_too(dollars):
    tex = Derivation("x + x").step("2x", "add")._repr_latex_().strip("$")
    assert Read(from_markdown(f"So:\n\n{dollars}{tex}{dollars}")).texts["reason"] == ["add"]


def test_a_formula_has_its_key_in_words():
    formula = Formula("Hits", "n p", n=("tries, 100% of them", "1.."), p=("a chance", "real"))
    page = Read(from_latex(formula._repr_latex_()))
    assert page.texts["meaning"] == [": tries, 100% of them", ": a chance"]


@pytest.mark.parametrize("typed", TYPED)
def test_typed_text_stays_text_in_a_verdict(typed):
    page = Read(from_markdown(markdown_text(typed)))
    assert page.text.strip() == typed
    assert page.tags <= {"p", "span"} and "tex" not in page.texts


@pytest.mark.parametrize("typed", TYPED)
def test_a_typed_reason_stays_text(typed):
    page = Read(from_latex(Derivation("x + x").step("2x", typed)._repr_latex_()))
    assert page.texts["reason"] == [typed.replace("`", "'")]
    assert page.tags == {"span"}


def test_a_sum_broken_by_hand_is_joined_up_but_separate_equations_are_not():
    one, two = r"a = {} & b \\ & - c", r"a &= b \\ c &= d"
    joined, kept = (from_latex(rf"\begin{{aligned}} {rows} \end{{aligned}}") for rows in (one, two))
    assert "aligned" not in joined and "b - c" in " ".join(joined.split())
    assert "aligned" in kept


def test_mathematics_cannot_open_a_tag():
    assert Read(from_markdown("$a<b>c$")).texts["tex"] == ["a<b>c"]


@pytest.mark.parametrize(
    ("tex", "pieces"),
    [
        ("a = b + c", ["a ", "{}= b + c"]),
        (r"P(X = k) \le \left[a = b\right]", ["P(X = k) ", r"{}\le \left[a = b\right]"]),
        (r"\sum_{k=0}^n k", [r"\sum_{k=0}^n k"]),
        (r"a, \qquad b \leftarrow c = d", [r"a, \qquad", r" b \leftarrow c ", "{}= d"]),
        (r"\begin{cases} a = b \end{cases}", [r"\begin{cases} a = b \end{cases}"]),
        (r"\text{a=b} \approx 1", [r"\text{a=b} ", r"{}\approx 1"]),
    ],
)
def test_a_formula_is_cut_only_outside_its_groups(tex, pieces):
    assert clauses(tex) == pieces


def test_words_may_break_outside_groups():
    assert breakable(r"\text{a b}_{\text{c d}}") == r"\text{a }\allowbreak\text{b}_{\text{c d}}"


def test_words_come_back_as_they_were():
    text = r"50% of {a_1} \ $2 < #3 & x^2 ~ y"
    assert words_of(latex_text(text)) == text


def test_every_stored_derivation_is_laid_out_in_lines():
    results = [
        "".join(output["data"]["text/latex"])
        for path in BOOK.glob("*.ipynb")
        for cell in json.loads(path.read_bytes())["cells"]
        for output in cell.get("outputs", [])
        if "text/latex" in output.get("data", {})
    ]
    assert sum(r"\begin{aligned}" in latex for latex in results) > 150
    assert [latex for latex in results if r"\begin{a" in from_latex(latex)] == []
