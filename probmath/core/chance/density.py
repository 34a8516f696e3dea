"""Continuous distributions of one number, exact in numbers or in symbols."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import sympy as sp

from probmath.core.chance import densities, evidence, floats, pieces, questions
from probmath.core.chance.cells import Cell, Facts, Span, in_one_case, split
from probmath.core.chance.continuous import Unlisted, bounded
from probmath.core.chance.distribution import MAX_COPIES, Quantity, rank
from probmath.core.chance.integration import integrate
from probmath.core.chance.members import Member
from probmath.core.chance.pieces import Piece
from probmath.core.chance.quadrature import answer, tidy
from probmath.core.chance.questions import indicator, parameter
from probmath.core.chance.table import density_table
from probmath.core.chance.zeros import UnsolvedError
from probmath.core.exact.errors import InputError
from probmath.core.exact.numbers import probability, whole

__all__ = ["Density"]


class Density(Unlisted, Quantity):
    """A formula on a region: `Density("2x", where="0 < x < 1")`. Two letters give a joint density.

    A letter is a parameter if it is given a domain, as in `a="positive"`, or is in `assume`.
    """

    _pieces: Sequence[Piece]
    _member: Member | None

    def __new__(cls, f: object, where: object = None, assume: object = None, **domains: str) -> Any:
        return densities.from_formula(f, where, assume, domains, scale=False)

    @staticmethod
    def proportional_to(
        f: object, where: object = None, assume: object = None, **domains: str
    ) -> Any:
        """The density with this shape, scaled to have area 1."""
        return densities.from_formula(f, where, assume, domains, scale=True)

    @staticmethod
    def uniform(a: object, b: object) -> Density:
        """Anywhere from `a` to `b`, with no place favoured."""
        return Density._named(Member.of("Uniform", a, b))

    @staticmethod
    def exponential(rate: object) -> Density:
        """The wait for an arrival, whose mean is 1/rate."""
        return Density._named(Member.of("Exponential", rate))

    @staticmethod
    def normal(mean: object = 0, sd: object = 1) -> Density:
        """The bell curve with this mean and standard deviation."""
        return Density._named(Member.of("Normal", mean, sd))

    @staticmethod
    def gamma(shape: object, rate: object) -> Density:
        """The wait for arrival number `shape`."""
        return Density._named(Member.of("Gamma", shape, rate))

    @staticmethod
    def beta(a: object, b: object) -> Density:
        """On 0 to 1, in proportion to x^(a - 1) (1 - x)^(b - 1)."""
        return Density._named(Member.of("Beta", a, b))

    joint = staticmethod(densities.independent)
    bivariate_normal = staticmethod(densities.bivariate_normal)

    @property
    def variable(self) -> sp.Symbol:
        return self.variables[0]

    def pdf(self, x: object) -> sp.Expr:
        """The density's height at a number, or its formula in a letter."""
        at, cases = parameter(x), []
        for piece in self._pieces:
            _, low, high = piece.span
            if (inside := densities.between(low, at, high)) is not sp.false:
                height = piece.formula.xreplace({self.variable: at})
                cases.append((sp.oo if height is sp.zoo else height, inside))
        height = sp.Piecewise(*cases, (0, True))
        return answer(height) if at.is_number else height

    @bounded
    def cdf(self, x: object) -> sp.Expr:
        """The chance of `x` or less. For a letter, it is a formula with cases."""
        at = parameter(x)
        if not at.is_Symbol or at in self._parameters:
            if at.has(self.variable):
                return self.cdf(t := sp.Dummy("t")).xreplace({t: at})
            return self._answer(lambda case: self._expect(indicator(self.variable <= at), case))
        cases = []
        for piece, before, below in in_one_case(self._facts, self._running):
            cases += [(before, at <= piece.span.low)] if piece.span.low != -sp.oo else []
            inside = sp.true if piece.span.high == sp.oo else at <= piece.span.high
            cases.append((below.xreplace({self.variable: at}), inside))
        return sp.Piecewise(*((tidy(f), test) for f, test in cases), (1, True))

    @bounded
    def quantile(self, chance: object) -> sp.Expr:
        share = probability(parameter(chance))
        if share in (0, 1):
            return self._pieces[-1].span.high if share else self._pieces[0].span.low
        if share.has(self.variable):
            return self.quantile(u := sp.Dummy("u")).xreplace({u: share})

        if share == sp.S.Half and self._member and self._member.family.name == "Beta":
            a, b = self._member.values
            if a == b:  # Exact by symmetry, however long its cdf is.
                return share

        def invert(case: Cell) -> sp.Expr:
            before = sp.S.Zero
            for piece in self._pieces:
                after = before + self._over(piece, sp.S.One, case)
                if not case.less(after, share):
                    break
                before = after
            if not case.less(share, after):
                return piece.span.high
            gap = before + self._below(piece, case) - share
            if not gap.has(sp.Integral):
                for place in case.within(*piece.span).solutions(gap):
                    if not place.has(sp.CRootOf):
                        return place
            raise UnsolvedError("for that quantile")

        try:
            if share.is_number and floats.is_long(self):
                raise UnsolvedError("a long polynomial")
            return self._answer(invert, *([share > 0, share < 1] if share.free_symbols else []))
        except UnsolvedError:
            if self._parameters or share.free_symbols:
                raise
        return floats.quantile(self, share)

    @bounded
    def mgf(self, t: object) -> sp.Expr:
        """The mean of exp(t x). In a letter, it is the formula that holds near 0."""
        at = parameter(t)
        if at.free_symbols and self._member and self._member.family.mgf:
            return self._member.formula(self._member.family.mgf, t=at)
        if at.has(self.variable):
            return self.mgf(s := sp.Dummy("s")).xreplace({s: at})
        mean = self._answer(lambda case: self._expect(sp.exp(at * self.variable), case))
        return mean.args[0].expr if isinstance(mean, sp.Piecewise) and len(mean.args) == 1 else mean

    @bounded
    def given(self, test: Any) -> Density:
        event = self._event(test)
        kept = [(p.span, sp.Piecewise((p.formula, event), (0, True))) for p in self._pieces]
        return Density._of(self._facts, kept, scale=True)

    @bounded
    def update(self, model: str, *seen: Any) -> Density:
        """The posterior, after independent observations from a model such as "Binomial(10, p)"."""
        return densities.posterior(self, model, evidence.observations(seen))

    @bounded
    def map(self, f: Any) -> Any:
        """The distribution of a formula, which need not be one-to-one. An event gives a Dist."""
        return densities.image(self, self._formula(f))

    @bounded
    def repeat(self, n: object) -> Density:
        copies = whole(n, "The number of copies", 1, MAX_COPIES)
        if copies == 1:
            return self
        if self._member and (member := self._member.times(copies)):
            return Density._named(member, self._facts)
        if self._is_polynomial():
            return Density._from(self._facts, pieces.add([(self._pieces, copies)], self.variable))
        return sum([self] * (copies - 1), self)

    @bounded
    def order(self, k: object, of: object) -> Density:
        """The k-th smallest of so many independent copies."""
        k, n = rank(k, of)
        ways = n * sp.binomial(n - 1, k - 1)
        ranked = [
            Piece(piece.span, ways * below ** (k - 1) * (1 - below) ** (n - k) * piece.formula)
            for piece, _, below in in_one_case(self._facts, self._running)
        ]
        return Density._from(self._facts, ranked)

    @property
    def breaks(self) -> list[float]:
        """Where the formula changes."""
        ends = {end for piece in self._pieces for end in piece.span[1:] if not end.is_infinite}
        floats.require_numbers(sp.Tuple(*ends))
        return sorted(map(float, ends))

    def window(self) -> tuple[float, float]:
        """The stretch worth drawing: the support, less any long thin tail."""
        return floats.window(self)

    def heights(self, xs: Any) -> Any:
        """The density at each of an array of floats."""
        return floats.heights(self, xs)

    @bounded
    def __add__(self, other: object) -> Any:
        if not isinstance(other, Density):
            return self._with(other, lambda x, c: x + c)
        facts = tuple(dict.fromkeys((*self._facts, *other._facts)))
        if self._member and (member := self._member.plus(other._member)):
            return Density._named(member, facts)
        if self._is_polynomial() and other._is_polynomial():
            terms = [(self._pieces, 1), (other._pieces, 1)]
            return Density._from(facts, pieces.add(terms, self.variable))
        return self._with(other, lambda x, y: x + y)

    def __truediv__(self, other: object) -> Any:
        if isinstance(other, Density):
            return self._with(other, lambda x, y: x / y)
        return super().__truediv__(other)

    def __reduce__(self) -> tuple[Any, ...]:
        plain = [Piece(piece.span, piece.formula) for piece in self._pieces]
        return Density._from, (self._facts, plain, self._member)

    def __repr__(self) -> str:
        return density_table(self._pieces, self._member, markdown=False)

    def _repr_markdown_(self) -> str:
        return density_table(self._pieces, self._member, markdown=True)

    @staticmethod
    def _named(member: Member, facts: Facts = ()) -> Density:
        x = questions.free_letter(sp.Tuple(*member.values).free_symbols)
        low, high, height = member.family.shape(x, *member.values)
        piece = Piece(Span(x, low, high), height)
        return Density._from(facts or member.facts, [piece], member)

    @staticmethod
    def _from(facts: Facts, parts: Sequence[Piece], member: Member | None = None) -> Density:
        density = object.__new__(Density)
        density._facts, density._pieces, density._member = facts, parts, member
        density.variables = (parts[0].span.variable,)
        formulas = [piece.body for piece in parts if isinstance(piece.body, sp.Expr)]
        everything = sp.Tuple(*facts, *formulas, *(end for p in parts for end in p.span[1:]))
        density._parameters = frozenset(everything.free_symbols - {density.variable})
        return density

    @staticmethod
    def _of(facts: Facts, parts: Iterable[tuple[Span, sp.Expr]], scale: bool = False) -> Density:
        """From formulas that may have cases, on spans that are in order."""
        smooth = in_one_case(facts, lambda case: densities.smooth_pieces(case, parts, scale))
        return Density._from(facts, smooth)

    def _parts(self) -> list[tuple[Span, sp.Expr]]:
        return [(piece.span, piece.formula) for piece in self._pieces]

    def _expect(self, f: sp.Expr, case: Cell) -> sp.Expr:
        x = self.variable
        if self._member and f.is_polynomial(x) and not f.has(sp.Piecewise):
            moment = self._member.law.power_mean
            return sp.Add(*(c * moment(power) for (power,), c in sp.Poly(f, x).terms()))
        return sp.Add(*(self._over(piece, f, case) for piece in self._pieces))

    def _over(self, piece: Piece, f: sp.Expr, case: Cell) -> sp.Expr:
        def part(cell: Cell) -> sp.Expr:
            weight = cell.resolve(f)
            if piece.polynomial is not None and all(end.is_Rational for end in cell.span[1:]):
                factor = pieces.on_flint(weight, self.variable)
                if factor is not None:
                    return pieces.area(factor * piece.polynomial, cell.span)
            return integrate(weight and weight * piece.formula, cell)

        return sp.Add(*(value for _, value in split(case.within(*piece.span), part)))

    def _below(self, piece: Piece, case: Cell) -> sp.Expr:
        """The chance of being in the piece and below x, as a formula in x."""
        (x, low, _), t = piece.span, sp.Dummy("t")
        cell = case.within(*piece.span).within(t, low, x)
        height = piece.formula.xreplace({x: t})
        return integrate(height, cell)

    def _running(self, case: Cell) -> list[tuple[Piece, sp.Expr, sp.Expr]]:
        """Each piece, with the cdf at its start and the cdf's formula along it."""
        rows, before = [], sp.S.Zero
        for piece in self._pieces:
            rows.append((piece, before, tidy(before + self._below(piece, case))))
            before += 0 if piece is self._pieces[-1] else self._over(piece, sp.S.One, case)
        return rows

    def _is_polynomial(self) -> bool:
        return all(piece.polynomial is not None for piece in self._pieces)

    def _with(self, other: object, operation: Callable[[sp.Expr, sp.Expr], sp.Expr]) -> Any:
        if isinstance(other, Density):
            both = densities.independent(self, other)
            return both.map(operation(*both.variables))
        return super()._with(other, operation)

    @bounded
    def _transform(self, f: Callable[[sp.Expr], sp.Expr], *parameters: sp.Expr) -> Any:
        if sp.Tuple(*parameters).has(self.variable):
            raise InputError(f"{self.variable} is the outcome here. Use map, or another letter.")
        return densities.image(self, f(self.variable))

    def _draw(self, count: int, seed: int) -> list[Any]:
        return list(floats.sample(self, count, seed).tolist())
