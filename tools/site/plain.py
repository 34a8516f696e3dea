"""Mathematics as one line of ordinary text, for a search result's excerpt."""

import re
from xml.etree.ElementTree import Element, fromstring

from tools.site.maths import typeset

_SPACED = set("=<>≤≥≈≠+×∣∼→")
_FORMS = {
    "mfrac": "{0}/{1}",
    "msub": "{0}_{1}",
    "msup": "{0}^{1}",
    "msubsup": "{0}_{1}^{2} ",
    "munderover": "{0}_{1}^{2} ",
}


def as_text(formulas: list[str]) -> dict[str, str]:
    """By way of the MathML that KaTeX writes, which has already worked out what the TeX means."""
    texts = {}
    for tex, html in typeset(formulas).items():
        mathml = re.search("<semantics>.*</semantics>", html, re.DOTALL)
        texts[tex] = " ".join(_written(fromstring(mathml[0])).split()) if mathml else ""
    return texts


def _written(node: Element) -> str:
    parts = [_written(child) for child in node]
    if node.get("linethickness") == "0px":
        return " choose ".join(parts)
    if node.tag == "munder":
        is_brace = "⏟" in "".join(parts)
        return parts[0] if is_brace or node[0].tag == "munder" else f"{parts[0]}_{_tied(parts[1])} "
    if node.tag in _FORMS:
        base = _tied(parts[0]) if node.tag == "mfrac" else parts[0]
        return _FORMS[node.tag].format(base, *map(_tied, parts[1:]))
    if node.tag == "msqrt":
        return "√" + _tied("".join(parts))
    if node.tag == "mroot":
        return f"{_tied(parts[0])}^(1/{parts[1]})"
    if node.tag == "mspace":
        return " "
    text = (node.text or "").replace("\N{FUNCTION APPLICATION}", "") + "".join(parts)
    return f" {text} " if text in _SPACED else text + " " * (text == ",")


def _tied(text: str) -> str:
    """In brackets, unless it is one number, one sign or one function's value."""
    text = text.strip()
    return text if re.fullmatch(r"[\d.]+|.|[A-Za-z]*\([^()]*\)", text) else f"({text})"
