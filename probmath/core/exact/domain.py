"""The values that a symbol may take."""

import re
from collections.abc import Callable
from dataclasses import dataclass

import sympy as sp

from probmath.core.exact.errors import InputError
from probmath.core.exact.numbers import brief, exact, exact_expression, probability

_NAMED = {
    "probability": "[0, 1]",
    "real": "(-oo, oo)",
    "positive": "(0, oo)",
    "count": "0..",
    "integer": "..",
}
_INTERVAL = re.compile(r"([\[(])([^,]+),([^,]+)([\])])")
_WHOLE_RANGE = re.compile(r"(-?\d{1,30})?\.\.(-?\d{1,30})?")
_INFINITIES = {"oo": sp.oo, "-oo": -sp.oo}


@dataclass(frozen=True)
class Domain:
    """An interval, or the whole numbers in one."""

    interval: sp.Interval
    whole: bool = False

    @staticmethod
    def read(typed: "str | Domain") -> "Domain":
        """Read a name such as "probability", an interval "(0, 1]" or a range "1..6"."""
        if isinstance(typed, Domain):
            return typed
        text = "".join(str(typed).lower().split())
        text = _NAMED.get(text, text).replace(" ", "")
        domain = None
        if match := _WHOLE_RANGE.fullmatch(text):
            low = exact(match[1]) if match[1] else -sp.oo
            domain = Domain(sp.Interval(low, exact(match[2]) if match[2] else sp.oo), whole=True)
        elif match := _INTERVAL.fullmatch(text):
            ends = [_INFINITIES.get(end) or exact(end) for end in (match[2], match[3])]
            domain = Domain(sp.Interval(*ends, match[1] == "(", match[4] == ")"))
        if domain is None or not isinstance(domain.interval, sp.Interval):
            raise InputError(
                f'"{brief(typed)}" is not a domain. Use {", ".join(_NAMED)}, '
                'an interval such as "(0, 1]", or whole numbers such as "1..6" or "1..".'
            )
        return domain

    @property
    def low(self) -> sp.Expr:
        return self.interval.start

    @property
    def high(self) -> sp.Expr:
        return self.interval.end

    def written(self, show: Callable[[sp.Expr], str] = str) -> str:
        """The interval in brackets, with each end as `show` gives it."""
        left, right = "[("[bool(self.interval.left_open)], "])"[bool(self.interval.right_open)]
        return f"{left}{show(self.low)}, {show(self.high)}{right}"

    def __contains__(self, value: sp.Expr) -> bool:
        return self.interval.contains(value) is sp.true and (value.is_integer or not self.whole)

    def condition(self, value: sp.Expr) -> sp.Basic:
        """That `value` is in the domain, as a sympy condition."""
        bounds = []
        if self.low.is_finite:
            bounds.append(value > self.low if self.interval.left_open else value >= self.low)
        if self.high.is_finite:
            bounds.append(value < self.high if self.interval.right_open else value <= self.high)
        return sp.And(*bounds, sp.Eq(sp.floor(value), value) if self.whole else True)

    def admit(self, name: str, typed: object) -> sp.Expr:
        """The exact value of `typed`, refused if it is a number outside the domain."""
        try:
            is_chance = not self.whole and (self.low, self.high) == (0, 1)
            value = probability(typed) if is_chance else exact_expression(typed)
        except ValueError as error:
            raise InputError(f"{name}: {error}") from None
        if not value.free_symbols and value not in self:
            raise InputError(f"{name} must be {self}, not {brief(typed)}.")
        return value

    def __str__(self) -> str:
        kind = "a whole number" if self.whole else "a number"
        open_low, open_high = self.interval.left_open, self.interval.right_open
        if not open_low and not open_high:
            return f"{kind} from {self.low} to {self.high}"
        bounds = []
        if self.low.is_finite:
            bounds.append(f"above {self.low}" if open_low else f"from {self.low} up")
        if self.high.is_finite:
            bounds.append(f"below {self.high}" if open_high else f"at most {self.high}")
        return f"{kind} {' and '.join(bounds)}".strip()


REAL = Domain.read("real")
