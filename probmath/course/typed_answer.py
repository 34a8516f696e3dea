"""Read one answer as a reader types it. The notation reads the mathematics in it."""

import numbers
import re
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal

import sympy as sp

from probmath.core.exact.errors import InputError
from probmath.core.exact.limits import TooBigError
from probmath.core.exact.numbers import exact, read_number
from probmath.core.exact.work import work_limit
from probmath.core.notation import tree
from probmath.core.notation.ambiguity import TwoReadingsError
from probmath.core.notation.reading import Reading, read, read_tidied, tidy
from probmath.course.rounding import coarsely_rounded, lone_numeral
from probmath.course.wording import advice_on_words, bare

_SECONDS = 2
_LARGE = 100
_DOTS = re.compile(r"(?<=\d) ?(?:\.{2,}+|…)(?! ?\d)")
# Ways of writing that belong to answers, and would be out of place in a derivation.
_INFORMAL = {
    r"\b(?:math|np|numpy|sp|sympy)\.(?=[a-z])": "",
    r"(?i) ?per ?cent(age)?\b": "%",
    r"(?i)^([\d.,]+) (?:chances? )?(?:in|out of)(?: every)? (?=[\d.,^]+$)": r"\1/",
    r"^(\d+) and (?=\d+/\d+$)": r"\1 ",
    r"% of (?=[\d(]|[A-Z]\b)": "% * ",
    r"\b([a-z])(?=[2-9]\^[({a-z])": r"\1 ",  # n2^(n - 1)
    r"\broot ?(?=\d)": "√",
    r"(?:\bcbrt|∛) ?(\([^()]*\)|(?:[a-z]|[\d.]+)(?![\w.]))": r"(\1^(1/3))",
    r"^([\d.]+) ?[eE] ?([-−]) ?(\d+)$": r"\1e-\3",
    r"(?<=\.\d)(\d*)!$": r"\1",
}
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:[, ]\d{3})+(?:\.\d+)?")
# The first branch passes over a function's arguments, as in C(10,200).
_GROUPED_DIGITS = re.compile(
    r"[A-Za-z]\([^()]*\)|(?<![\d.^])(?P<digits>\d+(?:,\d+| \d{3}(?![\d/]))+(?:\.\d+)?)"
)
_RESTATED = re.compile(
    r",? or |,? i\.?e\.?,? |,? that is,? |,? which (?:is|gives) |, | ?[=≈] ?", re.IGNORECASE
)
_IN_BRACKETS = re.compile(r"(.+?) ?\(((?:[^()]|\([^()]*\))+)\)")
_ADVICE = {
    r"^[^A-Za-z]*\d ?(:| to ) ?\d[^A-Za-z]*$": "Give one number, and not odds or a range. "
    "Odds of 3 to 1 in favour are a chance of 3/4.",
    r"^[^(\[]*(?:[(\[].*[)\]])?[^(\[]*[<>≤≥]": "Give just the value, with no inequality sign.",
    r"^[\d./%]+(,? and|,) [\d./%]+$": "That is two values. Give one.",
    r"\.\.|…": "Leave out the dots. A series is written like sum(1/2^k, k, 1, oo).",
    "±": "Give one value, with no ± inside it.",
}
# Text that the notation reads one way, and that is now and then meant in another.
_ALSO_MEANT = [
    (r"(?<![\w.])(\d+) ?\((\d+/\d+)\)", r"\1 * (\2)", r"\1 \2"),
    (r"\blog ?\(", "ln(", "log10("),
    (r"([*×x] ?10) ?([-−]\d+)$", r"\1 + (\2)", r"\1^\2"),
    (r"(?<=\d) ?[eE]\^\(?([-−]\d+)\)?$", r" * e^\1", r" * 10^\1"),
    (r"^(\d+\.\d*) ?\((\d+)\)$", r"\1 * \2", r"\1\2\2\2\2\2\2..."),
]


@dataclass(frozen=True)
class Answer(Reading):
    """`doubts` has pairs of texts: the answer as it was read, and as it may have been meant."""

    runs_on: bool = False  # it ended in dots, as 0.6666... does
    doubts: tuple[tuple[str, str], ...] = ()


def read_answer(typed: object, symbols: Collection[str], like: sp.Expr = sp.S.Zero) -> Answer:
    """Raises InputError. The size of `like` settles whether 1,600 is in thousands."""
    if not isinstance(text := _as_text(typed), str):
        return Answer(**vars(read(typed, list(symbols), only_known=True)))
    text = tidy(text)
    text, dots = (text, 0) if "+" in text else _DOTS.subn("", text)  # 1/2 + 1/4... is a series
    with work_limit(_SECONDS):
        reading, doubts = _Reader(list(symbols), like).whole(bare(text, symbols))
    for pattern, *meanings in _ALSO_MEANT:
        if re.search(pattern, reading.text):
            as_read, as_meant = (re.sub(pattern, meaning, reading.text) for meaning in meanings)
            doubts.append((as_read, as_meant))
    return Answer(**vars(reading), runs_on=bool(dots), doubts=tuple(doubts))


def looks_mixed(answer: Answer) -> bool:
    """As 4 (1/2) does, which the notation reads as a product."""
    match answer.tree:
        case tree.Operation("juxtapose", (tree.Numeral(units), tree.Group(share))):
            match share:
                case tree.Operation("divide", (tree.Numeral(top), tree.Numeral(bottom))):
                    is_proper = (units + top + bottom).isdigit() and 0 < int(top) < int(bottom)
                    return is_proper and answer.text.startswith(f"{units} ")
    return False


def _as_text(typed: object) -> object:
    """A number from Python is read from its digits, since they may have been rounded."""
    if isinstance(typed, numbers.Integral) and not isinstance(typed, bool):
        return str(typed) if abs(int(typed)) < 10**40 else typed
    is_real = isinstance(typed, numbers.Real | Decimal | sp.Float)
    if is_real and not isinstance(typed, numbers.Rational):
        exact(typed)  # refuses nan and inf
        return str(typed)
    return typed


@dataclass(frozen=True)
class _Reader:
    symbols: list[str]
    like: sp.Expr

    def whole(self, text: str) -> tuple[Reading, list[tuple[str, str]]]:
        """A value may be given twice over, as in "3/4 or 75%" and "0.75 (75%)"."""
        doubts = []
        match = _IN_BRACKETS.fullmatch(text)
        if match and match[1] != match[2] and (finest := self._finest(match.groups())):
            product = f"{match[1]} * ({match[2]})"
            if self._is_an_aside(match):
                return finest, [(finest.text, product)]
            doubts += [(product, finest.text)] if text[match.end(1)] == " " else []
        try:
            return self._one(text), doubts
        except (TooBigError, TwoReadingsError):
            raise
        except InputError as error:
            forms = _RESTATED.split(text)
            if len(forms) > 1 and (finest := self._finest(forms)):
                return finest, []
            advice = (advice for sign, advice in _ADVICE.items() if re.search(sign, text))
            raise InputError(next(advice, None) or advice_on_words(text) or str(error)) from None

    def _is_an_aside(self, match: re.Match[str]) -> bool:
        """Of two equal values. 0.75 (75%) has an aside, but 0.5 (1 - 0.5) is a product."""
        forms = [bare(form, self.symbols) for form in match.groups()]
        if forms != list(match.groups()):
            return True
        first, second = map(self._one, forms)
        is_apart = match.end(1) < match.start(2) - 1 or match.string.count("%") == 1
        if first.expr != second.expr:
            return is_apart
        return is_apart and _is_number(forms[0]) and _is_number(forms[1])

    def _one(self, text: str) -> Reading:
        for pattern, formal in _INFORMAL.items():
            text = re.sub(pattern, formal, text)
        if "," in text:  # it may stand between arguments, as in min(1,2(1 - p))
            with suppress(InputError):
                if (reading := read_tidied(text, self.symbols)).tree:
                    return reading
        return read_tidied(_GROUPED_DIGITS.sub(self._plain_digits, text), self.symbols)

    def _plain_digits(self, match: re.Match[str]) -> str:
        digits, text = match["digits"], match.string
        if not digits:
            return match[0]
        if not _THOUSANDS.fullmatch(digits):
            return digits.replace(",", ".") if digits.count(",") == 1 else digits
        joined, before, after = (
            re.sub("[, ]", "", digits),
            text[: match.start()],
            text[match.end() :],
        )
        is_fraction = "/" in (before.rstrip()[-1:], after.lstrip()[:1])
        sizes = [self.like] if self.like.is_number else self.like.atoms(sp.Integer)
        is_large = any(size.is_real and abs(size) >= _LARGE for size in sizes)
        if is_fraction or is_large or len(digits) > len("999,999") or " " in digits:
            return joined
        raise TwoReadingsError(digits, joined, digits.replace(",", "."), before=before, after=after)

    def _finest(self, forms: Collection[str]) -> Reading | None:
        """The form of which every other is a copy or a rounding, if there is one."""
        with suppress(InputError):
            readings = [self._one(bare(form, self.symbols)) for form in forms]
            for reading in readings:
                if all(_restates(other, reading) for other in readings):
                    return reading
        return None


def _restates(other: Reading, finest: Reading) -> bool:
    if other.expr == finest.expr:
        return bool(other.expr.is_number)  # p(p) is a product
    numeral, finer = lone_numeral(other.tree), lone_numeral(finest.tree)
    if not (numeral and finest.expr.is_number) or (finer and finer.figures <= numeral.figures):
        return False
    # In 0.3(0.33) and 12(11.7), the short one is more likely a factor.
    looks_rounded = other.text.endswith("%") or (numeral.is_decimal and numeral.figures > 1)
    return looks_rounded and coarsely_rounded(other.tree).can_be(finest.expr, {}, sp.S.One)


def _is_number(text: str) -> bool:
    with suppress(InputError):
        return read_number(text) is not None
    return False
