"""LaTeX for a tree: the line exactly as it was written."""

import re

import sympy as sp

from probmath.core.notation import tree
from probmath.core.notation.operators import OPERATORS
from probmath.core.notation.typeset import latex
from probmath.core.notation.vocabulary import CONSTANTS, form_of

LATEX_SIGNS = {"=": "=", "!=": r"\ne", "<": r"\lt", "<=": r"\le", ">": r"\gt", ">=": r"\ge"}

_ARITHMETIC = {
    "add": "{} + {}",
    "subtract": "{} - {}",
    "multiply": r"{} \times {}",
    "juxtapose": r"{}\,{}",
    "negate": "-{}",
    "factorial": "{}!",
    "percent": r"{}\%",
}
_LOGIC = {
    ("and", "word"): r"{} \text{{ and }} {}",
    ("and", "sign"): r"{} \cap {}",
    ("and", "comma"): "{}, {}",
    ("or", "word"): r"{} \text{{ or }} {}",
    ("or", "sign"): r"{} \cup {}",
    ("not", "word"): r"\text{{not }} {}",
    ("not", "sign"): "{{{}}}^c",
    ("group", "word"): r"\left({}\right)",
}


def as_written(node: tree.Node) -> str:
    match node:
        case tree.Numeral(text):
            digits, _, exponent = text.lower().partition("e")
            return rf"{digits} \times 10^{{{exponent}}}" if exponent else digits
        case tree.Constant(name):
            return latex(CONSTANTS[name])
        case tree.Name(name, index):
            letter = latex(sp.Symbol(name))
            return f"{letter}_{{{_bare(index)}}}" if index else letter
        case tree.Group(inner):
            return _bracketed(inner)
        case tree.Operation():
            return _arithmetic(node)
        case tree.Call(name, parts):
            return _call(name, parts)
        case tree.Application(name, parts):
            return rf"{latex(sp.Symbol(name))}{{\left({', '.join(map(as_written, parts))}\right)}}"
        case tree.Measure(name, parts, given):
            return OPERATORS[name].typeset([*map(as_written, parts)], [*map(as_written, given)])
        case tree.OneIf(event):
            return rf"\mathbf{{1}}{{{_bracketed(event)}}}"
        case tree.Cases():
            return rf"\begin{{cases}} {_rows(node)} \end{{cases}}"
        case tree.Event(name):
            return as_written(name)
        case tree.Logic("not", (tree.Comparison() | tree.Union() as event,), "sign"):
            return f"{_bracketed(event)}^c"
        case tree.Logic(sign, parts, spelling):
            return _LOGIC[sign, spelling].format(*map(as_written, parts))
        case tree.Union(event, index, low, high):
            shown = map(as_written, (index, low, high, event))
            return r"\bigcup_{{{}={}}}^{{{}}} {}".format(*shown)
        case tree.Comparison((first, *rest), signs):
            links = (f"{LATEX_SIGNS[s]} {as_written(p)}" for s, p in zip(signs, rest, strict=True))
            return " ".join([as_written(first), *links])
    raise AssertionError(node)


def _arithmetic(node: tree.Operation) -> str:
    first, last = node.parts[0], node.parts[-1]
    match node.sign:
        case "divide":
            return _division(first, last)
        case "power":
            return f"{{{_enclosed(first)}}}^{{{_bare(last)}}}"
        case "multiply" | "juxtapose" if _reaches_right(first):
            return rf"{_bracketed(first)} \times {as_written(last)}"
        case "juxtapose" if as_written(last).lstrip("{")[0] in "0123456789.":
            return rf"{as_written(first)} \times {as_written(last)}"
    return _ARITHMETIC[node.sign].format(*map(as_written, node.parts))


def _bracketed(node: tree.Node) -> str:
    return rf"\left({as_written(node)}\right)"


def _bare(node: tree.Quantity) -> str:
    """Without the brackets that a fraction bar or a raised position makes needless."""
    return as_written(node.inner if isinstance(node, tree.Group) else node)


def _reaches_right(node: tree.Quantity) -> bool:
    """A sum sign would seem to take in a factor or a power written after it."""
    if isinstance(node, tree.Operation) and node.sign in ("multiply", "juxtapose"):
        return _reaches_right(node.parts[-1])
    return isinstance(node, tree.Call) and form_of(node.name, len(node.parts)).binds


def _enclosed(node: tree.Quantity) -> str:
    return _bracketed(node) if _reaches_right(node) else as_written(node)


def _division(top: tree.Quantity, bottom: tree.Quantity) -> str:
    match top:
        case tree.Operation("multiply", (left, right)):  # 3/4 * 1/2 is two fractions side by side
            return rf"{_enclosed(left)} \times {_division(right, bottom)}"
        case tree.Operation("divide"):
            return rf"{as_written(top)} \div {as_written(bottom)}"
    return rf"\frac{{{_bare(top)}}}{{{_bare(bottom)}}}"


def _rows(node: tree.Quantity) -> str:
    if not isinstance(node, tree.Cases):
        return rf"{as_written(node)} & \text{{otherwise}}"
    row = rf"{as_written(node.value)} & \text{{if }} {as_written(node.condition)}"
    return rf"{row} \\ {_rows(node.otherwise)}"


def _call(name: str, parts: tuple[tree.Quantity, ...]) -> str:
    form = form_of(name, len(parts))
    shown = [_bare(parts[0])] if name == "sqrt" else [as_written(part) for part in parts]
    is_sum = isinstance(parts[0], tree.Operation) and parts[0].sign in ("add", "subtract")
    if form.binds and (is_sum or shown[0].startswith("-")):  # d/dx -x would read as a difference
        shown[0] = _bracketed(parts[0])
    return re.sub(
        r"#(.)",
        lambda m: ", ".join(shown) if m[1] == "*" else f"{{{shown[int(m[1])]}}}",
        form.latex,
    )
