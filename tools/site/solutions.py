"""Appendix D as an index and a page for each chapter, with every solution folded."""

import re
from collections.abc import Iterator, Sequence
from html import escape

from docutils.nodes import make_id
from nbformat import NotebookNode

from probmath.course.exercise import folded
from probmath.course.manifest import CHAPTERS

INDEX = "D-solutions"

_SOLUTION = re.compile(
    r"### Solution (?P<number>\S+)\n\n\*\*(?P<title>.+?)\*\* \(`[\w-]+`\)\n\n"
    r"(?P<question>(?:>[^\n]*\n)+)\n(?P<worked>.+)",
    re.DOTALL,
)


def address(number: str) -> str:
    """Where the solution of the exercise with this number, such as "3.1", is."""
    return f"{_name(int(number.partition('.')[0]))}.html#{_anchor(number)}"


def pages(appendix: Sequence[NotebookNode]) -> Iterator[tuple[str, str]]:
    """The name and the Markdown of each page, from the cells of the notebook."""
    by_chapter: dict[int, list[re.Match[str]]] = {}
    for cell in appendix:
        if cell.id.startswith("solution-"):
            solution = _SOLUTION.fullmatch(cell.source)
            assert solution, f"{cell.id} is not as tools/generated.py writes a solution"
            by_chapter.setdefault(cell.metadata.probmath.chapter, []).append(solution)
    tree = "\n".join(["```{toctree}", ":hidden:", *map(_name, by_chapter), "```"])
    entries = (_index_entry(chapter, solutions) for chapter, solutions in by_chapter.items())
    yield INDEX, "\n\n".join([appendix[0].source, *entries, tree])
    for chapter, solutions in by_chapter.items():
        yield _name(chapter), _chapter_page(chapter, solutions)


def _index_entry(chapter: int, solutions: list[re.Match[str]]) -> str:
    """Each link has the anchor that its target had when the appendix was one page."""
    heading = CHAPTERS[chapter].heading
    links = (
        f'<a id="{_anchor(one["number"])}" href="{address(one["number"])}" '
        f'title="{escape(one["title"])}">{one["number"]}</a>'
        for one in solutions
    )
    title = f'<a id="{make_id(heading)}" href="{_name(chapter)}.html">{escape(heading)}</a>'
    return f'<p class="solution-index"><strong>{title}</strong> {" ".join(links)}</p>'


def _chapter_page(chapter: int, solutions: list[re.Match[str]]) -> str:
    page = CHAPTERS[chapter]
    blocks = [f"# Solutions: {page.heading}"]
    for one in solutions:
        heading = f"{one['number']} {one['title']}"
        back = f"[Back to the exercise](<{page.file}#{heading.replace(' ', '-')}>)"
        blocks += [f"({_anchor(one['number'])})=\n## {heading}", one["question"]]
        blocks += [folded("Solution", one["worked"]), back]
    return "\n\n".join(blocks)


def _name(chapter: int) -> str:
    return f"{INDEX}-{chapter:02}"


def _anchor(number: str) -> str:
    return make_id(f"Solution {number}")
