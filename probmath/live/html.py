"""The book's Markdown and LaTeX as HTML, at build time and in the reader's browser alike.

Mathematics stays as TeX, in elements of class "tex", for KaTeX to fill. Nothing else is ever
typeset, so a dollar sign that a reader typed stays one. Every element is a span, since a
formula may stand inside a paragraph.
"""

import re
from html import escape

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from probmath.core.notation.rows import Rows, rows_of
from probmath.live.tex import breakable, clauses, words_of

_FORMULA = re.compile(r"\\begin\{array\}\{l\} \\displaystyle (.+) \\end\{array\}", re.DOTALL)
# One long sum, broken by hand before its signs.
_ALIGNED = re.compile(r"\\begin\{aligned\}([^&]+&(?:[^&]+\\\\\s*& [-+])+[^&]+)\\end\{aligned\}")
_KEY_ENTRY = re.compile(r" \\\\(?:\[8pt\])? \\quad ")
_MEANING = re.compile(r"(?=\\text\{: )")


def from_markdown(text: str) -> str:
    """`text` may hold HTML, so whatever a reader typed must have been through `markdown_text`."""
    return str(_MARKDOWN.render(text))


def from_latex(latex: str) -> str:
    """A derivation, a Formula with its key, or any other formula, on lines of its own."""
    tex = latex.strip().strip("$").strip().removeprefix(r"\displaystyle ")
    if rows := rows_of(tex):
        return _derivation(rows)
    if formula := _FORMULA.fullmatch(tex):
        headline, *key = _KEY_ENTRY.split(formula[1])
        return _span("formula", _equation(headline), *map(_key_entry, key))
    if aligned := _ALIGNED.fullmatch(tex):  # the page will choose where its lines end
        return _equation(re.sub(r"\\\\|&", "", aligned[1]))
    return _equation(tex)


def inline(tex: str) -> str:
    """Mathematics between single dollar signs, which is also how results show a derivation."""
    if tex.startswith((r"\begin{array}", r"\displaystyle \begin{a")):
        return from_latex(tex)
    return _span("tex", escape(tex.strip()))


def _derivation(board: Rows) -> str:
    given = "; ".join(inline(breakable(one)) for one in board.given)
    heading = given and _span("given", "Given ", given)
    if len(board.rows) == 1:
        sign, line, _ = board.rows[0]
        return _span("derivation", heading, _equation(f"{board.label} {sign} {line}"))
    label = board.label and _span("label", escape(words_of(board.label)))
    steps = (
        _span(
            "step",
            _span("sign", sign and inline(sign)),
            _span("line", _full_size(line)),
            note and _span("reason", escape(words_of(note))),
        )
        for sign, line, note in board.rows
    )
    return _span("derivation", heading, _span("steps", label, *steps))


def _key_entry(entry: str) -> str:
    symbol, meaning = _MEANING.split(entry, maxsplit=1)
    return _span("meaning", inline(symbol), escape(words_of(meaning)))


def _equation(tex: str) -> str:
    return _span("equation", *map(_full_size, clauses(tex)))


def _full_size(tex: str) -> str:
    # KaTeX's own display mode never breaks a line.
    return _span("tex", escape(rf"\displaystyle {tex}"))


def _span(kind: str, *contents: str) -> str:
    return f'<span class="{kind}">{"".join(contents)}</span>'


def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark").enable("table")
    parser.use(dollarmath_plugin, allow_labels=False, double_inline=True)
    rules = {"math_inline": inline, "math_inline_double": from_latex, "math_block": from_latex}
    for name, write in rules.items():
        parser.add_render_rule(name, lambda _, tokens, at, *__, f=write: f(tokens[at].content))
    parser.add_render_rule("table_open", lambda *_: '<div class="table-wrapper">' + _TABLE)
    parser.add_render_rule("table_close", lambda *_: "</table></div>")
    return parser


_TABLE = '<table class="docutils">'
_MARKDOWN = _parser()
