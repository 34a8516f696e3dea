"""The HTML of one exercise, which site/static/answers.js brings to life."""

from html import escape
from itertools import count
from math import prod

from probmath.course.estimate import Estimate
from probmath.course.exercise import Exercise
from probmath.course.parts import Parts
from probmath.course.show_that import ShowThat
from probmath.live.html import from_markdown

_TYPED_AS_IT_IS = 'autocapitalize="off" autocorrect="off" autocomplete="off" spellcheck="false"'
_ADVICE = {
    Parts: "Answer each part after its letter. You can check them one at a time.",
    ShowThat: "Write one step to a line, and start each line after the first with its sign.",
    Estimate: "No Python at hand? Use a spreadsheet, or work it out exactly, or open the last "
    "hint, whose program this page can run.",
}
_OTHERS = """<div class="actions">
<button type="button" class="live-button another" disabled>Another one like this</button>
<button type="button" class="live-button back" hidden>Back to the book's</button>
</div>"""


def box(entry: Exercise, number: str, solution: str, edition: str) -> str:
    """The book's version, whose `solution` is Markdown, and a template for each of the others."""
    others = other_versions(entry)
    templates = "".join(
        f'<template data-seed="{other.seed}">'
        + _later(_question(other, f"Practice {n} of {len(others)} (not in the tally)"))
        + _later(_help(other, '<div class="to-work"></div>'))
        + "</template>"
        for n, other in enumerate(others, start=1)
    )
    blank = entry.blank_answer
    rows = 3 if isinstance(entry.problem, ShowThat) else max(2, blank.count("\n") + 1)
    # The controls are disabled until the script has put any saved answer in the box.
    return f"""<div class="exercise" id="exercise-{entry.id}" data-exercise="{entry.id}" \
data-edition="{edition}">
{_question(entry)}
<label for="typed-{entry.id}">Your answer<span class="visually-hidden"> to {number}</span></label>
<textarea class="live-box" id="typed-{entry.id}" rows="{rows}" {_TYPED_AS_IT_IS} disabled>\
{escape(blank)}</textarea>
<div class="actions">
<button type="button" class="live-button primary check" disabled>Check</button>
<span class="keys">or Shift + Enter</span>
<noscript>Checking needs JavaScript.</noscript>
</div>
<div class="progress"></div>
<div class="verdict"></div>
{_help(entry, _later(from_markdown(solution)))}
{_OTHERS if others else ""}{templates}
</div>"""


def other_versions(entry: Exercise) -> list[Exercise]:
    """Each other set of numbers once, under the least seed from 1 that gives it."""
    found = {repr(entry.parameters): entry}
    seeds = count(1)
    while len(found) < prod(map(len, entry.choices.values())):
        other = entry.variant(next(seeds))
        found.setdefault(repr(other.parameters), other)
    return list(found.values())[1:]


def _question(entry: Exercise, version: str = "") -> str:
    advice = _ADVICE.get(type(entry.problem), "")
    paragraphs = [
        version and f'<p class="version">{version}</p>',
        from_markdown(entry.question),
        advice and f'<p class="advice">{advice}</p>',
    ]
    return f'<div class="question" tabindex="-1">{"".join(paragraphs)}</div>'


def _help(entry: Exercise, solution: str) -> str:
    folds = []
    for label, part in entry.solution.parts.items():
        hints = list(map(from_markdown, part.hints))
        if isinstance(part, Estimate):
            hints[-1] = _program(part)
        whose = label and f" for {label})"
        folds += [_fold(f"Hint {n}{whose}", hint) for n, hint in enumerate(hints, start=1)]
    folds.append(_fold("Solution", solution))
    return f'<div class="help" data-pagefind-ignore>{"".join(folds)}</div>'


def _program(problem: Estimate) -> str:
    """In place of the notebook's last hint, which asks for a spare cell."""
    return f"""<p>This program simulates it. Its seed decides which random numbers it gets, so try
a few, and see how much the estimate moves.</p>
<div class="highlight"><pre>{escape(problem.program)}</pre></div>
<div class="actions"><button type="button" class="live-button simulate">Run it</button></div>
<div class="progress"></div><ul class="runs" aria-live="polite"></ul>"""


def _fold(summary: str, contents: str) -> str:
    return f"<details><summary>{summary}</summary>{contents}</details>"


def _later(html: str) -> str:
    """The build typesets only class="tex". This waits until it is shown, so pages stay small."""
    return html.replace('class="tex"', 'class="tex later"')
