"""LaTeX mathematics as Typst.

math-core reads the LaTeX, refuses what it does not know, and gives MathML.
"""

import re
from collections.abc import Sequence
from xml.etree.ElementTree import Element, fromstring

from math_core import LatexError, LatexToMathML

from probmath.core.exact.errors import InputError
from probmath.course.paper.mathml import (
    APPLIED,
    element,
    ems,
    is_bracketed,
    is_tight,
    sequence,
    unwrapped,
)
from probmath.course.paper.source import Code, call, joined

LARGE = r"\displaystyle "

_MACROS = {"ldots": "…", "dots": "…", "substack": r"\begin{subarray}{c}#1\end{subarray}"}
_READER = LatexToMathML(fancy_error=False, macros=_MACROS)
_BREAK_BEFORE = set("+−×=≈<>≤≥⇒")
# In letters and signs: a formula is never broken up to the first, and fits a line up to the second.
_SHORT, _LONG = 12, 45


def inline(latex: str) -> Code:
    """A formula within a line of text."""
    is_large = latex.startswith(LARGE)
    nodes = _read(latex.removeprefix(LARGE), display=is_large)
    length = sum(map(_length, nodes))
    size = "math.display" if is_large else "math.inline"
    if length > _LONG:
        return call("long-formula", [call(size, piece) for piece in _pieces(nodes)])

    def formula(content: Code, is_whole: bool) -> Code:
        equation = call("math.equation", call(size, content))
        return call("box", equation) if is_whole else equation

    if length <= _SHORT:
        return formula(sequence(nodes), is_whole=True)
    # A line breaks between brackets, and not inside them.
    parts = (formula(element(n), True) if is_bracketed(n) else element(n) for n in unwrapped(nodes))
    return formula(joined(parts), is_whole=False)


def displayed(latex: str) -> list[Code]:
    """A formula in display style, as the pieces between which a line may break."""
    return [
        call("math.display", piece)
        for piece in _pieces(_read(latex.removeprefix(LARGE), display=True))
    ]


def words(latex: str) -> Code:
    r"""Mathematics that is mostly \text, as text that can wrap."""
    return joined(
        node.text.replace("\xa0", " ")
        if node.tag == "mtext" and node.text
        else call("math.equation", element(node))
        for node in unwrapped(_read(latex, display=False))
    )


def _length(node: Element) -> int:
    return sum(map(len, node.itertext()))


def _read(latex: str, display: bool) -> list[Element]:
    # Each of these would otherwise be misread in silence: as text, as a comment, as nothing.
    source = re.sub(r"\\\\\[-?[\d.]+[a-z]{2}\]", r"\\\\", latex)
    source = re.sub(r"\\.|[%#]", _escaped, source, flags=re.DOTALL)
    if "\\\\" in source and not re.search(r"\\(begin|substack)", source):
        source = rf"\begin{{gathered}}{source}\end{{gathered}}"
    try:
        mathml = _READER.convert_with_local_state(source, displaystyle=display)
        nodes = list(fromstring(mathml.replace("&ApplyFunction;", APPLIED)))
        sequence(nodes)
    except (LatexError, SyntaxError, NotImplementedError) as error:
        reason = re.sub(r"^\d+: ", "", str(error))
        raise InputError(f"I cannot typeset ${latex.strip()}$. {reason}") from None
    return nodes


def _escaped(sign: re.Match[str]) -> str:
    r"""In \text, math-core drops the space after \%, unless braces come between."""
    if sign[0][-1] not in "%#&_$":
        return sign[0]
    return f"\\{sign[0][-1]}" + "{}" * sign.string.startswith(" ", sign.end())


def _pieces(nodes: Sequence[Element]) -> list[Code]:
    pieces: list[list[Element]] = [[]]
    for node in unwrapped(nodes):
        if node.tag == "mo" and node.text in _BREAK_BEFORE and not is_tight(node) and pieces[-1]:
            pieces.append([Element("mrow")])
        pieces[-1].append(node)
        if node.tag == "mspace" and ems(node.get("width")) >= 1:
            pieces.append([])
    return [sequence(piece) for piece in pieces if piece]
