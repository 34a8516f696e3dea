"""An exercise that is answered by naming a distribution, with its parameters."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import sympy as sp

from probmath.core.chance.families import FAMILIES, Family
from probmath.core.chance.families import family as family_named
from probmath.core.chance.membership import parameters_of
from probmath.core.derivation import Derivation
from probmath.core.exact.errors import InputError
from probmath.core.exact.numbers import brief, retype
from probmath.core.notation.assumptions import Distributed, read_assumption
from probmath.core.notation.scope import Scope
from probmath.core.notation.typeset import plain
from probmath.course.marking import mark
from probmath.course.problem import Problem
from probmath.course.verdict import Verdict

_NAMED = re.compile(
    r"(?:.*(?:[~∼]|\\sim\b|\bis\b) ?)?(?:an? )?"
    r"(?P<name>(?:neg(?:ative)? |discrete )?[a-z -]+?)(?: distribution)?"
    r"(?: ?[(\[](?P<listed>.*)[)\]]|[,:]?(?: with)?(?: parameters?)? (?P<worded>.*[\d=].*?))?\.?",
    re.IGNORECASE,
)
_BEFORE_THE_NAME = re.compile(r"(?i)^(?:.*[)\]]|\w+) ?= ?(?=[a-z ]+[(\[])")  # a label, or working
_SHORT = {"b": "Binomial", "po": "Poisson", "geo": "Geometric", "nb": "NegativeBinomial"}
# The book writes Gamma(r, λ) and Normal(μ, σ^2).
_LETTERS = {
    "Gamma": {"r": "shape", "λ|lambda": "rate"},
    "Normal": {"μ|mu": "mean", r"(?:σ|sigma)(?:\^2|²)": "variance", "σ|sigma": "sd"},
}

Member = tuple[Family, tuple[sp.Expr, ...]]


@dataclass(frozen=True, kw_only=True)
class Named(Problem):
    """`answer` and each mistake are written like "Binomial(10, 1/2)".

    `steps` reach the chance of the value `at`, or the density there, which is then proved to be
    the family's. `symbols` gives the domain of `at`, which is otherwise a count or a real number.
    """

    at: str = "k"

    @property
    def asked(self) -> str:
        return f"{self.question} Answer in the form `Name(parameter, ...)`."

    @property
    def model_answer(self) -> str:
        return str(self.answer)

    @property
    def key(self) -> str:
        return f"`{self.answer}`"

    @property
    def mass(self) -> sp.Expr:
        family, values = self._member(self.answer)
        return family.law(*values).mass(sp.Symbol(self.at))

    @cached_property
    def working(self) -> Derivation:
        working = self._derive()
        closed = working.step(self.mass)
        return working if closed.proved else closed

    @property
    def conclusion(self) -> str:
        return f"That is the formula of {self.key}."

    def meaning_of(self, written: object) -> Member:
        return self._member(written)

    @property
    def _declared(self) -> Mapping[str, str]:
        is_discrete = self._member(self.answer)[0].is_discrete
        return {self.at: "count", **self.symbols} if is_discrete else self.symbols

    def _meaning(self, named: object) -> str:
        return str(named)

    def _judge(self, typed: object) -> Verdict:
        try:
            given = self._member(typed)
        except InputError as error:
            return Verdict.saying("unread", str(error))
        said = f"I read {_written(given)}."
        right = self._member(self.answer)
        if self._is_same(given, right):
            return Verdict.saying("right", said)
        for wrong, message in self.mistakes:
            if self._is_same(given, self._member(wrong)):
                verdict = Verdict.saying("wrong", said)
                return Verdict(
                    "wrong", f"{verdict.text} {message}", f"{verdict.markdown} {message}"
                )
        if given[0] != right[0]:
            return Verdict.saying("wrong", f"{said} Think again about the family.")
        form = f"{right[0].name}({', '.join(right[0].parameters)})"
        pairs = zip(right[0].parameters, given[1], right[1], strict=True)
        name = next(name for name, *values in pairs if not self._agree(*values))
        return Verdict.saying("wrong", f"{said} The family is right. In {form}, check {name}.")

    def _member(self, typed: object) -> Member:
        last = retype(str(typed).strip().rpartition("\n")[2])
        match = _NAMED.fullmatch(_BEFORE_THE_NAME.sub("", last))
        if not match or not (match["listed"] or match["worded"]):
            raise InputError(
                f'"{brief(typed)}" needs a name and its parameters, as in Binomial(10, 1/2).'
            )
        name = family_named(_SHORT.get(match["name"].lower(), match["name"])).name
        worded = re.sub(r"\b([a-z]{4,}|sd) (?=[\d.])", r"\1=", match["worded"] or "")
        arguments = re.sub(r",? and |;", ", ", match["listed"] or worded)
        arguments = _as_rate(name, arguments)
        for letters, parameter in _LETTERS.get(name, {}).items():
            arguments = re.sub(rf"\b(?:{letters}) ?=", f"{parameter}=", arguments)
        scope = Scope(dict.fromkeys(self._domains, "constant"))
        (statement,) = read_assumption(f"Z ~ {name}({arguments})", scope)[0].statements
        assert isinstance(statement, Distributed)
        family, values = parameters_of(statement)
        strangers = {str(s) for value in values for s in value.free_symbols} - set(self._domains)
        for stranger in sorted(strangers):
            raise InputError(f"I do not know what {stranger} stands for. Give its value.")
        return family, tuple(values)

    def _is_same(self, given: Member, wanted: Member) -> bool:
        family, values = _widest(wanted)
        other, typed = _widest(given)
        orders = [values]
        if family.name == "Hypergeometric":  # the marked and the drawn can change places
            orders.append((values[0], values[2], values[1]))
        return other == family and any(all(map(self._agree, typed, each)) for each in orders)

    def _agree(self, given: sp.Expr, wanted: sp.Expr) -> bool:
        is_decimal = given.is_Rational and not given.is_Integer and 10**12 % given.q == 0
        typed = float(given) if is_decimal else given  # so that 0.333 counts as rounded from 1/3
        return given == wanted or mark(typed, wanted, (), self._domains).status == "right"


def _written(member: Member) -> str:
    """A normal's second parameter is named, since a bare one would be read as the variance."""
    family, values = member
    pairs = zip(family.parameters, map(plain, values), strict=True)
    return f"{family.name}({', '.join(f'sd={v}' if name == 'sd' else v for name, v in pairs)})"


def _as_rate(name: str, arguments: str) -> str:
    """A Poisson or an exponential may be given by λ, by its rate or by its mean."""
    keyword, _, value = (part.strip() for part in arguments.rpartition("="))
    if name in ("Poisson", "Exponential") and keyword.lower() in ("λ", "lambda", "rate", "mean"):
        return f"1/({value})" if (name, keyword.lower()) == ("Exponential", "mean") else value
    return arguments


def _widest(member: Member) -> Member:
    """The same distribution, in the widest family that has it."""
    family, values = member
    wider = {"Bernoulli": "Binomial", "Geometric": "NegativeBinomial", "Exponential": "Gamma"}
    if family.name in wider:
        return FAMILIES[wider[family.name]], (sp.S.One, *values)
    if (family.name, values) == ("Uniform", (0, 1)):
        return FAMILIES["Beta"], (sp.S.One, sp.S.One)
    return member
