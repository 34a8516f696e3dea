"""LaTeX mathematics as Typst.

math-core reads the LaTeX, refuses what it does not know, and gives MathML. Each element of that
has its counterpart here, and any other is refused too.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from xml.etree.ElementTree import Element, fromstring

from math_core import LatexError, LatexToMathML

from probmath.core.exact.errors import InputError
from probmath.course.paper.source import Code, call, joined

LARGE = r"\displaystyle "

_READER = LatexToMathML(fancy_error=False, macros={"ldots": "…", "dots": "…"})
_APPLIED, _NO_BRACKET = "\u2061", "\u2063"
_NOTHING = Code("box()")  # LaTeX's {}: it has no size, but a sign beside it is spaced as usual.
_BREAK_BEFORE = set("+−×=≈<>≤≥⇒")
_ACCENTS = dict(zip("ˆ¯˜˙¨ˇ˘´`\u20d7", "\u0302\u0304\u0303\u0307\u0308\u030c\u0306\u0301\u0300\u20d7", strict=True))  # fmt: skip  # noqa: E501
_SPANS = {"⏟": "underbrace", "⏞": "overbrace"}
_FACES = {"b": "strong", "i": "emph", "code": "math.mono"}
# Where the scripts of each element go, in the order of its children.
_SCRIPTS = {
    "msub": "b",
    "msup": "t",
    "msubsup": "bt",
    "munder": "b",
    "mover": "t",
    "munderover": "bt",
}
# In letters and signs: a formula is never broken up to the first, and fits a line up to the second.
_SHORT, _LONG = 12, 45


def inline(latex: str) -> Code:
    """A formula within a line of text."""
    is_large = latex.startswith(LARGE)
    nodes = _read(latex.removeprefix(LARGE), display=is_large)
    length = sum(len(text) for node in nodes for text in node.itertext())
    size = "math.display" if is_large else "math.inline"
    if length > _LONG:
        return call("long-formula", [call(size, piece) for piece in _pieces(nodes)])
    formula = call("math.equation", call(size, _row(nodes)))
    return call("box", formula) if length <= _SHORT else formula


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
        else call("math.equation", _element(node))
        for node in _unwrapped(_read(latex, display=False))
    )


def _read(latex: str, display: bool) -> list[Element]:
    # Each of these would otherwise be misread in silence: as text, as a comment, as nothing.
    source = re.sub(r"\\\\\[-?[\d.]+[a-z]{2}\]", r"\\\\", latex)
    source = re.sub(r"\\.|[%#]", _escaped, source, flags=re.DOTALL)
    if "\\\\" in source and not re.search(r"\\(begin|substack)", source):
        source = rf"\begin{{gathered}}{source}\end{{gathered}}"
    try:
        mathml = _READER.convert_with_local_state(source, displaystyle=display)
        nodes = list(fromstring(mathml.replace("&ApplyFunction;", _APPLIED)))
        _row(nodes)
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
    for node in _unwrapped(nodes):
        if node.tag == "mo" and node.text in _BREAK_BEFORE and not _is_tight(node) and pieces[-1]:
            pieces.append([Element("mrow")])
        pieces[-1].append(node)
        if node.tag == "mspace" and _ems(node.get("width")) >= 1:
            pieces.append([])
    return [_row(piece) for piece in pieces if piece]


def _unwrapped(nodes: Iterable[Element]) -> Iterator[Element]:
    """Without the groups that show nothing."""
    for node in nodes:
        if node.tag == "mrow" and len(node) and not (_is_bracketed(node) or node.attrib):
            yield from _unwrapped(node)
        else:
            yield node


def _row(nodes: Iterable[Element]) -> Code:
    return joined(map(_element, nodes))


def _element(node: Element) -> Code:
    code, style = _unstyled(node), node.get("displaystyle")
    if style and node.tag != "mtable":
        return call("math.display" if style == "true" else "math.inline", code)
    return code


def _unstyled(node: Element) -> Code:
    text = (node.text or "").replace("\ufe00", "")  # a hint to browsers about which script face
    match node.tag, list(node):
        case "mi", [] if len(text) == 1 and node.get("mathvariant") != "normal":
            return call("symbol", text)
        case "mi" | "mn" | "mtext", []:
            return call("math.upright", text)
        case "mtext", _:
            return _faced(node)
        case "mo", []:
            return _sign(node, text)
        case "mspace", []:
            return _space(node.get("width") or node.get("style"))
        case "mrow", []:
            return _NOTHING
        case "mrow", [opening, *inside, closing] if _is_bracketed(node):
            ends = [_bracket(opening, "opening"), _bracket(closing, "closing")]
            return call("math.lr", joined([ends[0], *map(_element, inside), ends[1]]))
        case "mrow" | "mpadded", children:
            return _row(children)
        case "mphantom", children:
            return call("hide", _row(children))
        case "msqrt", children:
            return call("math.sqrt", _row(children))
        case "mroot", [radicand, index]:
            return call("math.root", _element(index), _element(radicand))
        case "mfrac", [top, bottom]:
            function = "stacked" if node.get("linethickness") == "0" else "math.frac"
            return call(function, _element(top), _element(bottom), style="vertical")
        case "menclose", children if node.get("notation") == "box":
            return call("boxed", _row(children))
        case "mtable", rows:
            return _table(node, rows)
        case tag, [base, *scripts] if tag in _SCRIPTS:
            return _scripted(node, base, scripts)
    raise NotImplementedError(f"Paper has nothing for its {node.get('notation', node.tag)}.")


def _faced(node: Element) -> Code:
    if any(child.tag not in _FACES for child in node):
        raise NotImplementedError("Paper lacks its typeface.")
    parts = [node.text or ""]
    for child in node:
        parts += [call(_FACES[child.tag], _faced(child)), child.tail or ""]
    return joined(parts)


def _sign(node: Element, text: str) -> Code:
    if text in (_APPLIED, _NO_BRACKET, ""):
        return _space(node.get("lspace"))
    sign = call("symbol", text) if len(text) == 1 else call("math.op", text)
    if size := node.get("minsize"):
        return call("math.stretch", sign, size=Code(f"{_ems(size)}em"))
    if node.get("stretchy") == "true" and text in "|‖∥":
        return call("math.mid", sign)
    is_plain = _is_tight(node) and unicodedata.category(text[0]) not in ("Ps", "Pe")
    if (is_plain and text not in "∑∏∫∬∭⋃⋂") or (text, node.get("rspace")) == (",", "0"):
        return call("math.class", "normal", sign)
    return sign


def _is_tight(sign: Element) -> bool:
    return sign.get("lspace") == sign.get("rspace") == "0"


def _is_bracketed(row: Element) -> bool:
    r"""By \left and \right."""
    return len(row) > 1 and all(
        end.tag == "mo"
        and (end.text or " ") in f"()[]{{}}|‖∥⌊⌋⌈⌉⟨⟩{_NO_BRACKET}"
        and end.get("stretchy") != "false"
        and not end.get("minsize")
        for end in (row[0], row[-1])
    )


def _bracket(end: Element, side: str) -> Code:
    if end.text == _NO_BRACKET:
        return _NOTHING
    return call("math.class", side, call("symbol", end.text))


def _scripted(node: Element, base: Element, scripts: list[Element]) -> Code:
    mark = scripts[0].text or ""
    if node.get("accent") or node.get("accentunder") or mark in _SPANS:
        if mark in _ACCENTS:
            return call("math.accent", _element(base), _ACCENTS[mark])
        if mark in ("\u0332", "‾", "_"):
            return call(
                "math.overline" if node.tag == "mover" else "math.underline", _element(base)
            )
        if mark not in _SPANS:
            raise NotImplementedError("Paper lacks its accent.")
        return call(f"math.{_SPANS[mark]}", _element(base))
    nucleus = _element(base)
    if node.tag.startswith("ms"):
        nucleus = call("math.scripts", nucleus) if base.tag == "mo" else nucleus
    else:  # A sum's limits move beside it in a line of text.
        moves = base.tag == "mo" and base.text in set("∑∏⋃⋂") and base.get("movablelimits") is None
        nucleus = nucleus if moves else call("math.limits", nucleus)
    places = dict(zip(_SCRIPTS[node.tag], map(_element, scripts), strict=True))
    return call("math.attach", nucleus, **places)


def _table(table: Element, rows: list[Element]) -> Code:
    size = "math.display" if table.get("displaystyle") == "true" else "math.inline"
    lines, rules = [], {"hline": set[int](), "vline": set[int]()}
    for row in rows:
        cells: list[list[Code]] = []
        for cell in row:
            style, content = cell.get("style", ""), call(size, joined([_NOTHING, _row(cell)]))
            if "padding-left: 0" in style and cells:  # the right half of an aligned pair
                cells[-1].append(content)
            elif "text-align: right" in style:
                cells.append([call(size, joined([_row(cell), _NOTHING])), Code("tab")])
            else:
                cells.append([Code("tab"), content] if "text-align: left" in style else [content])
            rules["hline"] |= {len(lines)} if "border-top" in style else set()
            rules["vline"] |= {len(cells)} if "border-right" in style else set()
        lines.append(list(map(joined, cells)))
    return call("array-of", lines, **{name: sorted(places) for name, places in rules.items()})


def _space(length: str | None) -> Code:
    return call("h", Code(f"{_ems(length)}em")) if _ems(length) else Code("[]")


def _ems(length: str | None) -> float:
    found = re.search(r"(-?[\d.]+)(em|ex|pt)", length or "")
    return float(found[1]) * {"em": 1, "ex": 0.43, "pt": 0.1}[found[2]] if found else 0
