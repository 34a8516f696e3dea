"""The "Given" lines of a typed derivation: what declares a name, and what is assumed."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field

import sympy as sp

from probmath.core.exact.domain import REAL, Domain
from probmath.core.exact.errors import InputError
from probmath.core.exact.numbers import brief, retype
from probmath.core.notation.reading import read
from probmath.core.setting import bounds, split_declaration

_KINDS = ("random", "event", "function", "constant")
_DOMAINS = {
    "whole": "integer",
    "integer": "integer",
    "count": "count",
    "real": "real",
    "positive": "positive",
    "non-?negative": "[0, oo)",
    "probabilit(?:y|ies)": "probability",
}
_WORD = rf"\b(?:{'|'.join([*_KINDS, *_DOMAINS])})s?\b"
_FILLER = r"[\s,()]|\b(?:is|are|be|an?|and|numbers?|variables?)\b"
_NUMBER = r"-?\s*(?:\d[\d./]{0,30}%?|oo|∞)"
_DECLARATION = re.compile(
    r"(?P<names>[^\W\d]\w*(?:\s*,\s*[^\W\d]\w*)*)\b\s*"
    rf"(?:(?:in|∈)\s*(?P<interval>[\[(]\s*{_NUMBER}\s*,\s*{_NUMBER}\s*[\])])"
    rf"|(?P<sign>[<>]=?|[≤≥])\s*(?P<end>{_NUMBER}))?"
    rf"(?P<words>(?:{_FILLER})*{_WORD}(?:{_FILLER}|{_WORD})*)?",
    re.IGNORECASE,
)
_KEYWORD = re.compile(r'(\w+)="(function|random|event|count|1\.\.)"')
_BOUNDED = {">": "({}, oo)", ">=": "[{}, oo)", "<": "(-oo, {})", "<=": "(-oo, {}]"}
_BOUNDED |= {"≥": _BOUNDED[">="], "≤": _BOUNDED["<="]}
# Derivation takes these as its own keywords.
_NOT_NAMES = ("assume", "label", "symbols")


@dataclass
class Givens:
    assumed: list[str] = field(default_factory=list)
    kinds: dict[str, str] = field(default_factory=dict)
    _domains: dict[str, Domain] = field(default_factory=dict)

    @property
    def declared(self) -> dict[str, str]:
        """As Derivation's keywords. A capital is random unless said: that claims the most."""
        declared = {}
        for name, domain in self._domains.items():
            kind = self.kinds.get(name, "random" if name[0].isupper() else "constant")
            limits = "" if domain == REAL and kind != "constant" else _as_keyword(domain)
            declared[name] = f"{kind.removeprefix('constant')} {limits}".strip()
        return declared

    def add(self, typed: str) -> None:
        """Take "n >= 1 (whole)", "p in [0, 1]" or "f is a function", or else an assumption."""
        if keyword := re.fullmatch(r'\s*(\w+) ?= ?["“](.+)["”]\s*', typed):  # as in a notebook
            typed = "".join(as_givens({keyword[1]: keyword[2]})) or f"{keyword[1]} real"
        said = _DECLARATION.fullmatch(text := retype(typed).rstrip(".:, "))
        if not said or not (said["words"] or said["interval"] or said["sign"]):
            self.assumed.append(text)
            return
        names = {name: _symbol(name) for name in re.split(r"\s*,\s*", said["names"])}
        # "np > 0" is about a product, and "X_i > 0" about every member.
        if said["sign"] and not said["words"] and not all(names.values()):
            self.assumed.append(text)
            return
        words = (said["words"] or "").lower()
        limits = [domain for word, domain in _DOMAINS.items() if re.search(word, words)]
        limits += [said["interval"]] if said["interval"] else []
        limits += [_BOUNDED[said["sign"]].format(said["end"])] if said["sign"] else []
        for spelled, symbol in names.items():
            self._declare(symbol or spelled, [kind for kind in _KINDS if kind in words], limits)

    def _declare(self, name: str, kinds: list[str], limits: list[str]) -> None:
        if name in _NOT_NAMES:
            raise InputError(f'"{name}" cannot be the name of a symbol.')
        for kind in kinds:
            if self.kinds.setdefault(name, kind) != kind:
                raise InputError(f"{brief(name)} cannot be both {self.kinds[name]} and {kind}.")
        domain = self._domains.get(name, REAL)
        for limit in (Domain.read(limit.replace("∞", "oo")) for limit in limits):
            both, whole = domain.interval & limit.interval, domain.whole or limit.whole
            if whole and isinstance(both, sp.Interval):
                first = sp.floor(both.start) + 1 if both.left_open else sp.ceiling(both.start)
                last = sp.ceiling(both.end) - 1 if both.right_open else sp.floor(both.end)
                both = sp.Interval(first, last)
            if not isinstance(both, sp.Interval):
                raise InputError(f"The bounds on {brief(name)} leave it no range of values.")
            domain = Domain(both, whole)
        self._domains[name] = domain


def as_givens(declared: Mapping[str, object]) -> Iterator[str]:
    """The reverse: Derivation's keywords, as a reader would type them."""
    groups: dict[str, list[str]] = {}
    for name, typed in declared.items():
        kind, domain = split_declaration(name, typed)
        domain = domain or REAL
        is_plain = kind == "constant" and _symbol(name) and not name[0].isupper()
        words = " and ".join(["whole"] * domain.whole + [kind] * (not is_plain))
        if said := bounds(domain).text + (words and f" ({words})"):
            groups.setdefault(said, []).append("λ" if name == "lamda" else name)
    return (f"{', '.join(names)}{said}" for said, names in groups.items())


def reworded(message: str) -> str:
    """The prover's advice names Python's keywords, such as f="function"."""
    if message.startswith("I do not know the word"):
        return f"{message} Name each thing by one letter, as in P(H)."
    return _KEYWORD.sub(lambda k: f'"Given {"".join(as_givens({k[1]: k[2]}))}"', message)


def _symbol(name: str) -> str | None:
    """The notation's own spelling, if it reads the name as one symbol."""
    with suppress(InputError):
        if isinstance(symbol := read(name).expr, sp.Symbol):
            return str(symbol.name)
    return None


def _as_keyword(domain: Domain) -> str:
    if not domain.whole:
        return domain.written()
    return "..".join(str(end) if end.is_finite else "" for end in (domain.low, domain.high))
