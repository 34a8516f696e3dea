"""What the site's answer boxes are told, and the HTML that they start from."""

import json
import re
import sys
from html import unescape
from math import log, prod

import pytest

from probmath import InputError, exercise, exercises
from probmath.course.estimate import Estimate
from probmath.live.answers import mark, runs, simulate, solution
from probmath.live.html import from_markdown
from tools.site.answer_box import other_versions
from tools.site.answers import stored_solutions

EVERY = exercises(further=True)


@pytest.mark.parametrize(
    ("typed", "status"),
    [
        ("3/4", "right"),
        (" 75 %\n", "right"),
        ("1 - 4/16\r\n= 0.75", "right"),
        ("1 - 4/16\n= 1 - 0.5\n= 3/4", "wrong"),
        ("1/4", "wrong"),
        ("3/", "unread"),
        ("", "unanswered"),
    ],
)
def test_twelve_hits_in_sixteen(typed, status):
    assert mark("first-number", typed)["status"] == status


def test_a_verdict_is_plain_data():
    says = [["strong", "Right."], ["text", " I read "], ["maths", r"\frac{3}{4}"], ["text", "."]]
    assert json.loads(json.dumps(mark("first-number", "3/4"))) == {
        "status": "right",
        "parts": [{"status": "right", "label": "", "says": says}],
    }


def test_each_part_has_its_own_verdict():
    entry = next(e for e in exercises(3, further=True) if len(e.solution.parts) == 3)
    verdict = mark(entry.id, f"a) {entry.solution.parts['a'].model_answer}\nb) -7\nc) ")
    assert verdict["status"] == "wrong"
    assert [(part["label"], part["status"]) for part in verdict["parts"]] == [
        ("a", "right"),
        ("b", "wrong"),
        ("c", "unanswered"),
    ]


@pytest.mark.parametrize("typed", ["<b>$x$ *a*</b>", "</code>`q`&amp;", "<span>&#36;</span> **"])
def test_what_is_quoted_is_what_was_typed(typed):
    assert ("code", typed) in mark("first-number", typed)["parts"][0]["says"]


def test_every_misconception_reads_as_markdown_it_reads_it():
    tags = {"maths": '<span class="tex">{}</span>', "text": "{}"}
    for message in {message for entry in EVERY for _, message in entry.mistakes}:
        ours = (tags.get(k, f"<{k}>{{}}</{k}>").format(text) for k, text in runs(message))
        assert f"<p>{''.join(ours)}</p>\n" == unescape(from_markdown(message))


def test_another_version_has_its_own_answer_and_solution():
    other = other_versions(exercise("first-number"))[0]
    tries, hits = re.findall(r"\d+", other.question)
    assert mark(other.id, f"{hits}/{tries}", other.seed)["status"] == "right"
    assert mark(other.id, f"{hits}/{tries}")["status"] == "wrong"
    assert rf"\frac{{{hits}}}{{{tries}}}" in solution(other.id, other.seed)


def test_the_other_versions_are_all_there_and_all_differ():
    for entry in EVERY:
        questions = {each.question for each in [entry, *other_versions(entry)]}
        assert len(questions) == 1 + len(other_versions(entry))
        assert len(questions) == prod(map(len, entry.choices.values()))


def test_every_exercise_has_a_stored_solution_without_its_question():
    assert set(stored_solutions()) == {entry.id for entry in EVERY}
    for entry in EVERY:
        label, first = next(iter(entry.solution.parts.items()))
        opening = f"{label and f'**{label})** '}{first.explanation}"
        assert stored_solutions()[entry.id].startswith(opening)


def test_a_simulation_moves_with_its_seed_and_stays_near_the_truth():
    estimates = [float(simulate("area-by-darts", run)) for run in (1, 2, 3)]
    assert len(set(estimates)) == 3
    assert estimates == pytest.approx([0.25 - 0.25 * log(0.25)] * 3, abs=0.02)


def test_the_page_can_run_every_program(monkeypatch):
    monkeypatch.setitem(sys.modules, "scipy", None)  # as in a browser
    for entry in EVERY:
        if any(isinstance(part, Estimate) for part in entry.solution.parts.values()):
            assert len(re.findall(r"\bseed[(=]1\)", entry.problem.program)) == 1
            assert mark(entry.id, simulate(entry.id, 2))["status"] == "right"


def test_only_the_books_programs_are_run():
    with pytest.raises(InputError, match="no program"):
        simulate("first-number", 1)
    with pytest.raises(InputError, match="seed"):
        simulate("area-by-darts", "1); print(2")
