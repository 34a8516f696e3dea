"""The stored appendix B lists every difference between Generation II's guide and cartridge."""

import html

from probmath import gen2
from tests.book.pages import ROOT, code_cells, read, require_none


def stored_rows():
    notebook = read(ROOT / "notebooks" / "B-errata.ipynb")
    return [
        [html.unescape(cell).strip() for cell in line.split("|")[1:-1]]
        for code in code_cells(notebook)
        for output in code.outputs
        for line in output.get("data", {}).get("text/markdown", "").splitlines()
    ]


def as_printed(answer):
    if answer is gen2.UNKNOWN:
        return "open"
    return ("yes" if answer else "no") if isinstance(answer, bool) else str(answer)


def unlisted(differences, rows):
    """A row asks its question once for each name in its second column."""
    listed = {
        (question.replace("…", name), *answers)
        for question, names, *answers in (row for row in rows if len(row) == 5)
        for name in names.split(", ")
    }
    return [
        d.question
        for d in differences
        if (d.question, as_printed(d.guide), as_printed(d.cartridge), d.source) not in listed
    ]


def test_every_difference_is_listed_with_both_answers_and_its_source():
    assert gen2.differences()
    require_none(unlisted(gen2.differences(), stored_rows()))


def test_a_new_difference_or_a_changed_answer_is_noticed():
    haze = next(d for d in gen2.differences() if d.rule == "haze_clears")
    new = haze._replace(row="weather", question="Does Haze clear weather?")
    changed = haze._replace(cartridge=not haze.cartridge)
    assert unlisted([haze, new, changed], stored_rows()) == [new.question, changed.question]
