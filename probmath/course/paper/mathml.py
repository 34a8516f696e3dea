"""MathML as Typst. An element that has no counterpart raises NotImplementedError."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from xml.etree.ElementTree import Element

from probmath.course.paper.source import Code, call, joined

APPLIED, _NO_BRACKET = "\u2061", "\u2063"
_NOTHING = Code("box()")  # LaTeX's {}: it has no size, but a sign beside it is spaced as usual.
# Each accent as MathML writes it, and as the combining letter that Typst takes.
_COMBINING = "\u0302\u0304\u0303\u0307\u0308\u030c\u0306\u0301\u0300\u20d7"
_ACCENTS = dict(zip("ˆ¯˜˙¨ˇ˘´`\u20d7", _COMBINING, strict=True))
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


def unwrapped(nodes: Iterable[Element]) -> Iterator[Element]:
    """Without the groups that show nothing."""
    for node in nodes:
        if node.tag == "mrow" and len(node) and not (is_bracketed(node) or node.attrib):
            yield from unwrapped(node)
        else:
            yield node


def sequence(nodes: Iterable[Element]) -> Code:
    return joined(map(element, nodes))


def element(node: Element) -> Code:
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
        case "mrow", [opening, *inside, closing] if is_bracketed(node):
            ends = [_bracket(opening, "opening"), _bracket(closing, "closing")]
            return call("math.lr", joined([ends[0], *map(element, inside), ends[1]]))
        case "mrow" | "mpadded", children:
            return sequence(children)
        case "mphantom", children:
            return call("hide", sequence(children))
        case "msqrt", children:
            return call("math.sqrt", sequence(children))
        case "mroot", [radicand, index]:
            return call("math.root", element(index), element(radicand))
        case "mfrac", [top, bottom]:
            function = "stacked" if node.get("linethickness") == "0" else "math.frac"
            return call(function, _under_a_bar(top), _under_a_bar(bottom))
        case "menclose", children if node.get("notation") == "box":
            return call("boxed", sequence(children))
        case "mtable", rows:
            return _table(node, rows)
        case tag, [base, *scripts] if tag in _SCRIPTS:
            return _scripted(node, base, scripts)
    raise NotImplementedError(f"Paper has nothing for its {node.get('notation', node.tag)}.")


def _under_a_bar(node: Element) -> Code:
    """A fraction within a fraction gets the shorter bar, or 1/(2/3) would look like (1/2)/3."""
    if [inner.tag for inner in unwrapped([node])] != ["mfrac"]:
        return element(node)
    return joined([_space("0.25em"), element(node), _space("0.25em")])


def _faced(node: Element) -> Code:
    if any(child.tag not in _FACES for child in node):
        raise NotImplementedError("Paper lacks its typeface.")
    parts = [node.text or ""]
    for child in node:
        parts += [call(_FACES[child.tag], _faced(child)), child.tail or ""]
    return joined(parts)


def _sign(node: Element, text: str) -> Code:
    if text in (APPLIED, _NO_BRACKET, ""):
        return _space(node.get("lspace"))
    sign = call("symbol", text) if len(text) == 1 else call("math.op", text)
    if size := node.get("minsize"):
        return call("math.stretch", sign, size=Code(f"{ems(size)}em"))
    if node.get("stretchy") == "true" and text in "|‖∥":
        return call("math.mid", sign)
    is_plain = is_tight(node) and unicodedata.category(text[0]) not in ("Ps", "Pe")
    if (is_plain and text not in "∑∏∫∬∭⋃⋂") or (text, node.get("rspace")) == (",", "0"):
        return call("math.class", "normal", sign)
    return sign


def is_tight(sign: Element) -> bool:
    return sign.get("lspace") == sign.get("rspace") == "0"


def is_bracketed(row: Element) -> bool:
    r"""By \left and \right."""
    return (
        row.tag == "mrow"
        and len(row) > 1
        and all(
            end.tag == "mo"
            and (end.text or " ") in f"()[]{{}}|‖∥⌊⌋⌈⌉⟨⟩{_NO_BRACKET}"
            and end.get("stretchy") != "false"
            and not end.get("minsize")
            for end in (row[0], row[-1])
        )
    )


def _bracket(end: Element, side: str) -> Code:
    if end.text == _NO_BRACKET:
        return _NOTHING
    return call("math.class", side, call("symbol", end.text))


def _scripted(node: Element, base: Element, scripts: list[Element]) -> Code:
    mark = scripts[0].text or ""
    if node.get("accent") or node.get("accentunder") or mark in _SPANS:
        if mark in _ACCENTS:
            return call("math.accent", element(base), _ACCENTS[mark])
        if mark in ("\u0332", "‾", "_"):
            return call("math.overline" if node.tag == "mover" else "math.underline", element(base))
        if mark not in _SPANS:
            raise NotImplementedError("Paper lacks its accent.")
        return call(f"math.{_SPANS[mark]}", element(base))
    nucleus = element(base)
    if node.tag.startswith("ms"):
        nucleus = call("math.scripts", nucleus) if base.tag == "mo" else nucleus
    else:  # A sum's limits move beside it in a line of text.
        moves = base.tag == "mo" and base.text in set("∑∏⋃⋂") and base.get("movablelimits") is None
        nucleus = nucleus if moves else call("math.limits", nucleus)
    places = dict(zip(_SCRIPTS[node.tag], map(element, scripts), strict=True))
    return call("math.attach", nucleus, **places)


def _table(table: Element, rows: list[Element]) -> Code:
    size = "math.display" if table.get("displaystyle") == "true" else "math.inline"
    size = "math.script" if table.get("scriptlevel") == "1" else size
    lines: list[list[Code]] = []
    rules = {"hline": set[int](), "vline": set[int]()}
    for row in rows:
        cells: list[list[Code]] = []
        for cell in row:
            style, content = cell.get("style", ""), call(size, joined([_NOTHING, sequence(cell)]))
            if "padding-left: 0" in style and cells:  # the right half of an aligned pair
                cells[-1].append(content)
            elif "text-align: right" in style:
                cells.append([call(size, joined([sequence(cell), _NOTHING])), Code("tab")])
            else:
                cells.append([Code("tab"), content] if "text-align: left" in style else [content])
            rules["hline"] |= {len(lines)} if "border-top" in style else set()
            rules["vline"] |= {len(cells)} if "border-right" in style else set()
        lines.append(list(map(joined, cells)))
    return call("array-of", lines, **{name: sorted(places) for name, places in rules.items()})


def _space(length: str | None) -> Code:
    return call("h", Code(f"{ems(length)}em")) if ems(length) else Code("[]")


def ems(length: str | None) -> float:
    found = re.search(r"(-?[\d.]+)(em|ex|pt)", length or "")
    return float(found[1]) * {"em": 1, "ex": 0.43, "pt": 0.1}[found[2]] if found else 0
