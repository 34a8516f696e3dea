"""What a derivation declares and assumes: read from its arguments, and shown above its lines."""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Self

import sympy as sp

from probmath.core.chance.membership import parameters_of
from probmath.core.exact.domain import REAL, Domain
from probmath.core.exact.errors import InputError
from probmath.core.exact.numbers import brief
from probmath.core.notation.assumptions import (
    EVERY,
    Distributed,
    Holds,
    Independent,
    Run,
    is_sequence,
    read_assumption,
)
from probmath.core.notation.board import Shown
from probmath.core.notation.operators import name_of
from probmath.core.notation.scope import Kind, Scope
from probmath.core.notation.typeset import latex, latex_text, plain
from probmath.core.notation.written import LATEX_SIGNS
from probmath.core.proof.conditions import is_impossible
from probmath.core.proof.context import Context, Theorem
from probmath.core.proof.smt import is_whole
from probmath.core.proof.verdict import speaks_of_chance

MAX_ASSUMPTIONS = 30

_KINDS: dict[str, Kind] = {"random": "random", "event": "event", "function": "function"}
_DECLARATION = re.compile(rf"\s*({'|'.join(_KINDS)})?(.*)", re.IGNORECASE | re.DOTALL)


@dataclass(frozen=True)
class Setting:
    """`_assumed` keeps every condition among its facts, since a later line may make X random."""

    scope: Scope
    _assumed: Context
    _shown: tuple[Shown, ...] = ()
    _before_values: "Setting | None" = None

    @classmethod
    def declaring(cls, declared: Mapping[str, object]) -> Self:
        """Each name is "random", an "event", a "function", in a domain, or "random count"."""
        split = {name: split_declaration(name, typed) for name, typed in declared.items()}
        kinds = {name: kind for name, (kind, _) in split.items()}
        domains = {name: domain for name, (_, domain) in split.items() if domain}
        return cls(Scope(kinds), Context(domains))

    @property
    def context(self) -> Context:
        """Once chance is spoken of, an undeclared capital is random wherever it stands."""
        names = (
            filter(self.scope.may_be_random, self.scope) if self.scope.speaks_probability else ()
        )
        context = replace(self._assumed, randoms=frozenset(names))
        facts = tuple(fact for fact in context.facts if speaks_of_chance(fact, context))
        relations = (fact for fact in context.facts if fact not in facts)
        return replace(context, facts=facts).assuming(*relations)

    @property
    def has_values(self) -> bool:
        return self._before_values is not None

    @property
    def all_assumed(self) -> Context:
        """What was assumed before any values were put in, and after."""
        if self._before_values is None:
            return self.context
        now, before = self.context, self._before_values.knowing(self.scope).all_assumed
        return replace(
            now.assuming(*before.relations),
            facts=now.facts + before.facts,
            independent=now.independent + before.independent,
            laws=now.laws + before.laws,
        )

    def knowing(self, scope: Scope) -> Self:
        return replace(self, scope=scope)

    def citing(self, theorem: Theorem, shown: Shown) -> Self:
        assumed = replace(self._assumed, theorems=(*self._assumed.theorems, theorem))
        return replace(self, _assumed=assumed, _shown=(*self._shown, shown))

    def assuming(self, typed: str) -> Self:
        assumption, scope = read_assumption(typed, self.scope)
        assumed = self._assumed
        for statement in assumption.statements:
            match statement:
                case Holds(condition):
                    assumed = _with_facts(assumed, [condition])
                case Independent():
                    assumed = replace(assumed, independent=(*assumed.independent, statement))
                case Run():
                    assumed = replace(assumed, runs=(*assumed.runs, statement))
                case Distributed():
                    assumed = _with_law(assumed, statement)
        shown = Shown(assumption.text, assumption.latex)
        longer = replace(self, scope=scope, _assumed=assumed, _shown=(*self._shown, shown))
        return longer._checked(
            f'"{brief(typed)}" cannot hold, given the domains and what is assumed before it.'
        )

    def at(self, point: Mapping[sp.Symbol, sp.Expr]) -> Self:
        """With values put in. One that has symbols is assumed to be in its name's domain."""
        inside = [self._assumed.domain(name).condition(value) for name, value in point.items()]
        moved = replace(
            self, _assumed=_with_facts(self._assumed.at(point), inside), _before_values=self
        )
        return moved._checked("Those values go against the domains or the assumptions.")

    def shown(self, in_use: Iterable[str], constants: Collection[str] = ()) -> list[Shown]:
        """The domains of the names in use, and then the assumptions. `constants` are called so."""
        context, groups = self.context, dict[tuple[Domain, bool], list[str]]()
        for name in dict.fromkeys(in_use):
            is_capital = bool(context.randoms) and name[0].isupper()
            is_constant = name in constants or (is_capital and self.scope.kind(name) == "constant")
            if context.domains.get(name, REAL) != REAL or is_constant:
                groups.setdefault((context.domains.get(name, REAL), is_constant), []).append(name)
        return [*(_domain(names, *group) for group, names in groups.items()), *self._shown]

    def _checked(self, complaint: str) -> Self:
        context = self.context
        if sp.false in context.relations or is_impossible(
            Context(context.domains, context.relations)
        ):
            raise InputError(complaint)
        return self


def split_declaration(name: str, typed: object) -> tuple[Kind, Domain | None]:
    parts = _DECLARATION.fullmatch(typed) if isinstance(typed, str) else None
    word, rest = (parts[1] or "", parts[2].strip(" ,")) if parts else ("", typed)
    kind = _KINDS.get(word.lower(), "constant")
    if kind == "event" and rest:
        raise InputError(f'An event has no domain: write {name}="event".')
    return kind, Domain.read(rest) if rest or not word else None  # type: ignore[arg-type]


def _with_facts(context: Context, conditions: Iterable[sp.Basic]) -> Context:
    facts = (*context.facts, *(condition for condition in conditions if condition is not sp.true))
    if len(facts) > MAX_ASSUMPTIONS:
        raise InputError(f"A derivation can assume at most {MAX_ASSUMPTIONS} conditions.")
    return replace(context, facts=facts)


def _with_law(context: Context, statement: Distributed) -> Context:
    """An undeclared parameter takes the family's domain, and any other is assumed to be in it."""
    family, values = parameters_of(statement)
    variable = statement.variable
    if is_sequence(variable):
        values = tuple(
            v.xreplace({x: y for x, y in EVERY.items() if variable.has(y)}) for v in values
        )
    if any(
        name_of(v) == name_of(variable)
        and (v == variable or is_sequence(v) or is_sequence(variable))
        for v, _ in context.laws
    ):
        raise InputError(f"{name_of(variable)} is given a distribution twice.")
    conditions = [family.condition(*values)]
    for (name, typed), value in zip(family.parameters.items(), values, strict=True):
        domain = Domain.read(typed)
        if (value.is_Symbol or is_sequence(value)) and name_of(value) not in context.domains:
            context = context.declaring({name_of(value): domain})
        elif (value.is_number and value not in domain) or (
            domain.whole and not is_whole(value, context)
        ):
            raise InputError(f"In {family.name}, {name} must be {domain}, not {plain(value)}.")
        elif isinstance(value, sp.Pow) and value.exp == sp.S.Half:
            conditions.append(value.base > 0)
        else:
            conditions.append(replace(domain, whole=False).condition(value))
    law = family.law(*values)
    return _with_facts(replace(context, laws=(*context.laws, (variable, law))), conditions)


def _domain(names: list[str], domain: Domain, is_constant: bool) -> Shown:
    listed = ", ".join(latex(sp.Symbol(name)) for name in names)
    words = " and ".join(["whole"] * domain.whole + ["constant"] * is_constant)
    words, limits = words and f" ({words})", bounds(domain)
    return Shown(", ".join(names) + limits.text + words, listed + limits.latex + latex_text(words))


def bounds(domain: Domain) -> Shown:
    """What follows a name to say that it is in the domain's interval: " > 0" or " in [0, 1]"."""
    if domain.low.is_finite and domain.high.is_finite:
        return Shown(f" in {domain.written()}", rf" \in {domain.written(latex)}")
    if domain.low.is_finite:
        sign, end = ">" if domain.interval.left_open else ">=", domain.low
    elif domain.high.is_finite:
        sign, end = "<" if domain.interval.right_open else "<=", domain.high
    else:
        return Shown("", "")
    return Shown(f" {sign} {end}", f" {LATEX_SIGNS[sign]} {latex(end)}")
