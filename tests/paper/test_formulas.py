"""Mathematics comes out as it was written, or not at all."""

import re

import pytest

from probmath import InputError
from probmath.core.notation.rows import rows_of
from probmath.course.manifest import PAGES
from probmath.course.paper.mathematics import inline
from tests.paper.skeleton import as_typeset, as_written
from tools.pdf.edition import printed_cells

BY_HAND = {
    r"\frac{1}{1 - p^{2}}": "mfrac‹1›‹1-p^‹2››",
    r"\frac12 x^23": "mfrac‹1›‹2›x^‹2›3",
    r"\sum_{k=0}^n \binom{n}{k}": "∑_‹k=0›^‹n›(row‹n›row‹k›)",
    r"\sqrt[3]{x} \ne \sqrt{y}": "mroot‹x›‹3›≠root‹y›",
    r"\left(a \middle| b\right]_1": "(a|b]_‹1›",
    r"\begin{cases} 1 & a \\[4pt] 0 & b \end{cases}": "{row‹1a›row‹0b›",
    r"a \\ b": "row‹a›row‹b›",
    r"30% + 5\% + #A": "30%+5%+#A",
    r"\text{#panic()} / 2": "#panic()/2",
}


def test_structure_is_kept():
    assert as_typeset(BY_HAND) == list(BY_HAND.values())


@pytest.mark.parametrize(
    "latex", [r"\nosuch{x}", r"\frac{1}", r"\left( x", r"\cancel{x}", r"\input{a.tex}", "x^a^b"]
)
def test_what_cannot_be_typeset_is_refused_and_quoted(latex):
    with pytest.raises(InputError, match=re.escape(f"I cannot typeset ${latex}$.")):
        inline(latex)


def formulas_of_the_book():
    texts = []
    for cell in (cell for page in PAGES for cell in printed_cells(page)):
        texts += [cell.source] if cell.cell_type == "markdown" else []
        for data in (output.get("data", {}) for output in cell.get("outputs", [])):
            texts += [data.get("text/markdown", ""), data.get("text/latex", "")]
    for text in texts:
        for _, latex in re.findall(r"(\$\$?)(.+?)\1", text.replace("\n>", "\n"), re.DOTALL):
            if board := rows_of(latex):
                yield from (board.label, *board.given, *(part for r in board.rows for part in r))
            else:
                yield latex


@pytest.mark.pdf
def test_every_formula_of_the_book_agrees_with_another_converter():
    formulas = sorted({latex.strip() for latex in formulas_of_the_book()} - {""})
    assert len(formulas) > 3000
    pairs = zip(formulas, as_typeset(formulas), map(as_written, formulas), strict=True)
    assert [pair for pair in pairs if pair[1] != pair[2]] == []
