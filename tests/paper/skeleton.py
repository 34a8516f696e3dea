"""A formula's signs and structure, by two routes that share no code."""

import html
import re
import unicodedata
from xml.etree.ElementTree import fromstring

import typst
from latex2mathml.converter import convert

from probmath.course.paper import typesetter
from probmath.course.paper.mathematics import displayed
from probmath.course.paper.source import call, joined

SCRIPTS = {
    "msub": "_",
    "munder": "_",
    "msup": "^",
    "mover": "^",
    "msubsup": "_^",
    "munderover": "_^",
}
ALIKE = str.maketrans(
    {"−": "-", "∣": "|", "·": "⋅", "’": "'", "′": "'", "∗": "*", "◻": "□", "∼": "~"}
)


def as_typeset(formulas):
    """Typst's own account, in MathML, of what it is given to set."""
    equations = joined(call("par", call("math.equation", joined(displayed(f)))) for f in formulas)
    style = typesetter.STYLE.read_text(encoding="utf-8")
    # HTML has no boxes, and an empty one only affects spacing.
    source = f"{style}\n#let box() = []\n#let hide(_) = []\n#{equations}"
    page = typst.compile(source.encode(), format="html", ignore_system_fonts=True).decode()
    found = re.findall("<math.*?</math>", page.partition("<body>")[2], re.DOTALL)
    return [skeleton(fromstring(re.sub(r" ([\w-]+)(?=[ >/])(?![^<>]*<)", "", m))) for m in found]


def as_written(formula):
    unspaced = re.sub(r"\[\d+pt\]", "", formula)
    mathml = convert(unspaced.replace("{aligned}", "{align*}")).replace(
        ' xmlns="http://www.w3.org/1998/Math/MathML"', ""
    )
    return skeleton(fromstring(re.sub("&(?!#)", "&amp;", mathml)))


def skeleton(node):
    parts = list(map(skeleton, node))
    if node.tag == "mphantom":
        return ""
    if node.tag in SCRIPTS:
        marks = zip(SCRIPTS[node.tag], parts[1:], strict=True)
        return parts[0] + "".join(f"{mark}‹{part}›" for mark, part in marks)
    if node.tag == "mfrac" and node.get("linethickness") == "0":
        return "".join(f"row‹{part}›" for part in parts)
    if node.tag in ("mfrac", "mroot"):
        return node.tag + "".join(f"‹{part}›" for part in parts)
    if node.tag in ("msqrt", "mtr"):
        return f"{'row' if node.tag == 'mtr' else 'root'}‹{''.join(parts)}›"
    text = unicodedata.normalize("NFKC", html.unescape(node.text or "").replace("ˆ", "^"))
    return re.sub(r"\s", "", text.replace("\u0302", "^")).translate(ALIKE) + "".join(parts)
