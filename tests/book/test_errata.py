"""The stored appendix B lists every difference between Generation II's guide and cartridge."""

import html
import re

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


def as_printed(difference):
    """The cells after the question. The table of open questions has no column for the guide."""
    answers = [a for a in (difference.guide, difference.cartridge) if a is not gen2.UNKNOWN]
    words = [("yes" if a else "no") if isinstance(a, bool) else str(a) for a in answers]
    return [*words, difference.source]


def asks(printed, difference):
    """One printed question may stand for several, with their names between slashes."""
    if not difference.row:
        return printed == difference.question
    before, after = difference.question.split(difference.row)
    names = re.fullmatch(f"{re.escape(before)}(.+){re.escape(after)}", printed)
    return bool(names) and difference.row in names[1].split(" / ")


def unlisted(differences, rows):
    return [
        d.question
        for d in differences
        if not any(row[1:] == as_printed(d) and asks(row[0], d) for row in rows)
    ]


def test_every_difference_is_listed_with_both_answers_and_its_source():
    assert gen2.differences()
    require_none(unlisted(gen2.differences(), stored_rows()))


def test_a_new_difference_or_a_changed_answer_is_noticed():
    haze = next(d for d in gen2.differences() if d.rule == "haze_clears")
    new = haze._replace(row="weather", question="Does Haze clear weather?")
    changed = haze._replace(cartridge=not haze.cartridge)
    assert unlisted([haze, new, changed], stored_rows()) == [new.question, changed.question]


def test_an_open_question_is_not_taken_for_a_disagreement():
    asked = next(d for d in gen2.differences() if d.guide is gen2.UNKNOWN)
    settled = asked._replace(guide=not asked.cartridge)
    assert unlisted([asked, settled], stored_rows()) == [settled.question]
