"""A Sphinx extension that indexes the book by section.

Pagefind searches the text. It ranks by how often a word is used, which favours the later
chapters that lean on an idea. So the names of ideas are listed too, and search.js tries them
first: the book bolds a term where it defines it, and a heading names its topic.
"""

import json
import re
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from html import escape
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from probmath.course.manifest import CHAPTERS, PAGES
from probmath.course.tally import numbered
from tools.site import solutions
from tools.site.plain import as_text

_EXCERPT_LETTERS = 200
# Chapter 0 bolds words about the book, such as "model", which a later chapter may define.
_ORDER = [page for page in (*PAGES[1:], PAGES[0]) if page.name != solutions.INDEX]
_NEEDED = ("pagefind.js", "pagefind-worker.js", "pagefind-entry.json", "wasm.en.pagefind")
_SPHINX_SCRIPTS = (
    *("base-stemmer", "english-stemmer", "language_data", "searchtools"),
    *("doctools", "documentation_options", "sphinx_highlight"),
)
_TEX = re.compile("\0(.*?)\0", re.DOTALL)


@dataclass
class Section:
    """TeX stands between NULs. `terms` gives the text from each bold term's paragraph on."""

    address: str
    heading: str
    text: str
    terms: dict[str, str]


_sections: dict[str, list[Section]] = {}


def collect(app: Sphinx, tree: nodes.document, page: str) -> None:
    _sections[page] = []
    for section in tree.findall(nodes.section):
        blocks = list(_blocks(section))
        texts = [_text(block) for block in blocks]
        terms: dict[str, str] = {}
        for at, block in enumerate(blocks):
            for term in map(_text, block.findall(nodes.strong)):
                terms.setdefault(term, " ".join(texts[at:]))
        anchor = "" if section.parent is tree else f"#{section['ids'][0]}"
        heading = _text(section[0])
        text = " ".join(texts) or _questions().get(heading.partition(" ")[0], "")
        _sections[page].append(Section(f"{page}.html{anchor}", heading, text, terms))


@cache
def _questions() -> dict[str, str]:
    """By number. On its page a question is part of its answer box, and not a paragraph."""
    return {
        number: re.sub(
            r"\$+([^$]+)\$+|[*`|]|:?--+:?",
            lambda markup: f"\0{escape(markup[1])}\0" if markup[1] else "",
            entry.question,
        )
        for chapter in CHAPTERS
        for number, entry in numbered(chapter).items()
    }


def _blocks(parent: nodes.Element) -> Iterator[nodes.Element]:
    """Its paragraphs, formulas and table rows, but not those of its subsections."""
    for child in parent.children:
        if isinstance(child, nodes.paragraph | nodes.math_block | nodes.row):
            yield child
        elif isinstance(child, nodes.Element) and not isinstance(child, nodes.section):
            yield from _blocks(child)


def _text(node: nodes.Node) -> str:
    if isinstance(node, nodes.math | nodes.math_block):
        return "…" if r"\begin" in node.astext() else f"\0{escape(node.astext())}\0"
    if isinstance(node, nodes.row):
        return ", ".join(map(_text, node.children)) + ";"
    if isinstance(node, nodes.raw):
        return ""
    return node.astext() if isinstance(node, nodes.Text) else "".join(map(_text, node.children))


def write_index(app: Sphinx, error: Exception | None) -> None:
    if error:
        return
    found = [(page, one) for page in _ORDER for one in _sections.get(page.name, [])]
    found = [(page, one) for page, one in found if one.heading != "Contents"]
    formulas = {tex for _, one in found for tex in _TEX.findall(one.heading + one.text)}
    spelt = as_text(sorted(formulas))

    def plain(text: str) -> str:
        return " ".join(_TEX.sub(lambda tex: spelt[tex[1]], text).split())

    repeats = Counter(one.heading for _, one in found)
    entries = []
    for page, one in found:
        heading = plain(one.heading)
        entry = {"address": one.address, "page": page.heading, "heading": heading}
        names: dict[str, Any] = {"topics": [], "terms": {}}
        # "Summary", "Try it" and exercises name no idea, and what they bold was defined earlier.
        if repeats[one.heading] < 3 and heading.partition(" ")[0] not in _questions():
            names["opening"] = _excerpt(plain(one.text))
            names["topics"] = re.split(r": |,? and |, ", heading.removeprefix(f"{page.label}. "))
            names["terms"] = {
                plain(t): _excerpt(plain(on), plain(t)) for t, on in one.terms.items()
            }
        entries.append(entry | names)
    folder = Path(app.outdir, "_search")
    _run_pagefind([(plain(one.heading), plain(one.text)) for _, one in found], folder)
    (folder / "sections.json").write_text(json.dumps(entries, ensure_ascii=False), "utf-8")


def _excerpt(text: str, term: str = "") -> str:
    """From the start of the sentence that has the term."""
    sentence = re.split(r"(?<=[.?!]) ", text[: text.index(term)])[-1]
    text = sentence + text[text.index(term) :]
    is_long = len(text) > _EXCERPT_LETTERS
    return text[:_EXCERPT_LETTERS].rpartition(" ")[0] + " …" if is_long else text


def _run_pagefind(sections: list[tuple[str, str]], folder: Path) -> None:
    """Each section is a page to Pagefind, named by its place in sections.json."""
    with tempfile.TemporaryDirectory() as scratch:
        for place, (heading, text) in enumerate(sections):
            title = f'<meta data-pagefind-meta="title[content]" content="{escape(heading)}">'
            body = f'<body data-pagefind-sort="place:{place}">{escape(text)}</body>'
            page = f'<html lang="en"><head>{title}</head>{body}</html>'
            Path(scratch, f"{place}.html").write_text(page, encoding="utf-8")
        options = ["--silent", "--site", scratch, "--output-path", str(folder)]
        subprocess.run([sys.executable, "-m", "pagefind", *options], check=True)
    for path in folder.iterdir():
        if path.is_file() and path.name not in _NEEDED and path.suffix != ".pf_meta":
            path.unlink()


def replace_sphinx_search(app: Sphinx) -> None:
    app.builder.search = False


def drop_sphinx_scripts(app: Sphinx, _page: str, _template: str, context: Any, _: object) -> None:
    scripts = context["script_files"]
    scripts[:] = [one for one in scripts if Path(one.filename or "").stem not in _SPHINX_SCRIPTS]


def delete_sphinx_scripts(app: Sphinx, error: Exception | None) -> None:
    for name in _SPHINX_SCRIPTS:
        Path(app.outdir, "_static", f"{name}.js").unlink(missing_ok=True)


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("builder-inited", replace_sphinx_search)
    app.connect("doctree-resolved", collect)
    app.connect("build-finished", write_index)
    app.connect("html-page-context", drop_sphinx_scripts)
    app.connect("build-finished", delete_sphinx_scripts)
    return {"parallel_read_safe": True}
