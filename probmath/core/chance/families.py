"""The named families, one row each. `X ~ Poisson(2)` and the distributions both read this table."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache

import sympy as sp

from probmath.core.exact.errors import InputError
from probmath.core.exact.evaluation import substitute
from probmath.core.exact.names import match_name
from probmath.core.notation.reading import read, read_condition
from probmath.core.proof.context import Law


@dataclass(frozen=True)
class Family:
    """Every formula is notation text, in the parameters and the value x.

    `moment` is the mean of the j factors x (x + stride) (x + 2 stride) ..., since most discrete
    families have a simple formula for a falling or a rising power, and none for a plain one.
    """

    name: str
    parameters: Mapping[str, str]  # each with its domain
    support: tuple[str, str]
    is_discrete: bool
    mass: str  # or the density
    moment: str
    stride: int = 0
    requires: str = "0 < 1"
    aliases: tuple[str, ...] = ()
    mgf: str = ""  # in t
    tail: str = ""  # the chance of more than x
    is_a: tuple[str, ...] = ()  # a wider family, and this one's parameters in it
    # In a sum of independent members, this power of each of these adds. The rest must be equal.
    adds: Mapping[str, int] = field(default_factory=dict)
    scipy: tuple[str, ...] = ()  # the name and the arguments in scipy.stats

    def law(self, *values: sp.Expr) -> Law:
        """The member of the family with these parameters, which are not checked."""
        x, j = sp.Dummy("x"), sp.Dummy("j")
        point = self._point(values) | {sp.Symbol("x"): x, sp.Symbol("j"): j}
        low, high, mass = self.shape(x, *values)
        return Law(
            low=low,
            high=high,
            is_discrete=self.is_discrete,
            mass=sp.Lambda(x, mass),
            moment=sp.Lambda(j, self._at(self.moment, point)),
            stride=self.stride,
            tail=sp.Lambda(x, self._at(self.tail, point)) if self.tail else None,
        )

    def shape(self, x: sp.Symbol, *values: sp.Expr) -> list[sp.Expr]:
        """The lowest value, the highest, and the mass at x. Far quicker than the whole law."""
        point = self._point(values) | {sp.Symbol("x"): x}
        return [self._at(text, point) for text in (*self.support, self.mass)]

    def condition(self, *values: sp.Expr) -> sp.Basic:
        """What the parameters must meet, beyond their separate domains."""
        return read_condition(self.requires, self.parameters).expr.xreplace(self._point(values))

    def _at(self, text: str, point: Mapping[sp.Symbol, sp.Expr]) -> sp.Expr:
        return substitute(_formula(text, tuple(self.parameters)), point)

    def _point(self, values: tuple[sp.Expr, ...]) -> dict[sp.Symbol, sp.Expr]:
        if len(values) != len(self.parameters):
            raise InputError(
                f"{self.name} is written like {self.name}({', '.join(self.parameters)})."
            )
        return dict(zip(map(sp.Symbol, self.parameters), values, strict=True))


@cache
def _formula(text: str, parameters: tuple[str, ...]) -> sp.Expr:
    return read(text, (*parameters, "x", "j")).expr


_ROWS = [
    Family(
        "Bernoulli",
        {"p": "probability"},
        support=("0", "1"),
        is_discrete=True,
        mass="p^x (1 - p)^(1 - x)",
        moment="p",
        aliases=("Bern",),
        mgf="1 - p + p exp(t)",
        is_a=("Binomial", "1", "p"),
        scipy=("bernoulli", "p"),
    ),
    Family(
        "Binomial",
        {"n": "count", "p": "probability"},
        support=("0", "n"),
        is_discrete=True,
        mass="C(n, x) p^x (1 - p)^(n - x)",
        moment="product(p (n - i), i, 0, j - 1)",
        stride=-1,
        aliases=("Bin", "Binom"),
        mgf="(1 - p + p exp(t))^n",
        adds={"n": 1},
        scipy=("binom", "n", "p"),
    ),
    Family(
        "Geometric",
        {"p": "(0, 1]"},
        support=("1", "oo"),
        is_discrete=True,
        mass="p (1 - p)^(x - 1)",
        moment="j!/p^j",
        stride=1,
        aliases=("Geom",),
        mgf="p exp(t)/(1 - (1 - p) exp(t))",
        tail="(1 - p)^x",
        is_a=("NegativeBinomial", "1", "p"),
        scipy=("geom", "p"),
    ),
    Family(
        "NegativeBinomial",
        {"r": "1..", "p": "(0, 1]"},
        support=("r", "oo"),
        is_discrete=True,
        mass="C(x - 1, r - 1) p^r (1 - p)^(x - r)",
        moment="product((r + i)/p, i, 0, j - 1)",
        stride=1,
        aliases=("NegBin",),
        mgf="(p exp(t)/(1 - (1 - p) exp(t)))^r",
        tail="sum(C(x, i) p^i (1 - p)^(x - i), i, 0, r - 1)",
        adds={"r": 1},
        scipy=("nbinom", "r", "p", "r"),
    ),
    Family(
        "Hypergeometric",
        {"N": "1..", "K": "count", "n": "count"},
        support=("0", "n"),
        is_discrete=True,
        mass="C(K, x) C(N - K, n - x)/C(N, n)",
        moment="product((n - i)(K - i)/(N - i), i, 0, j - 1) if j <= N else 0",
        stride=-1,
        requires="K <= N and n <= N",
    ),
    Family(
        "Poisson",
        {"lamda": "positive"},
        support=("0", "oo"),
        is_discrete=True,
        mass="exp(-lamda) lamda^x/x!",
        moment="lamda^j",
        stride=-1,
        aliases=("Pois",),
        mgf="exp(lamda (exp(t) - 1))",
        adds={"lamda": 1},
        scipy=("poisson", "lamda"),
    ),
    Family(
        "DiscreteUniform",
        {"a": "integer", "b": "integer"},
        support=("a", "b"),
        is_discrete=True,
        mass="1/(b - a + 1)",
        moment="(product(b + i, i, 0, j) - product(a - 1 + i, i, 0, j))/((j + 1)(b - a + 1))",
        stride=1,
        requires="a <= b",
    ),
    Family(
        "Uniform",
        {"a": "real", "b": "real"},
        support=("a", "b"),
        is_discrete=False,
        mass="1/(b - a)",
        moment="sum(a^i b^(j - i), i, 0, j)/(j + 1)",
        requires="a < b",
        aliases=("U", "Unif"),
        mgf="(exp(b t) - exp(a t))/((b - a) t)",
        scipy=("uniform", "a", "b - a"),
    ),
    Family(
        "Exponential",
        {"rate": "positive"},
        support=("0", "oo"),
        is_discrete=False,
        mass="rate exp(-rate x)",
        moment="j!/rate^j",
        aliases=("Exp", "Expo"),
        mgf="rate/(rate - t)",
        tail="exp(-rate x)",
        is_a=("Gamma", "1", "rate"),
        scipy=("expon", "0", "1/rate"),
    ),
    Family(
        "Gamma",
        {"shape": "positive", "rate": "positive"},
        support=("0", "oo"),
        is_discrete=False,
        mass="rate^shape x^(shape - 1) exp(-rate x)/Gamma(shape)",
        moment="product((shape + i)/rate, i, 0, j - 1)",
        mgf="(rate/(rate - t))^shape",
        adds={"shape": 1},
        scipy=("gamma", "shape", "0", "1/rate"),
    ),
    Family(
        "Beta",
        {"a": "positive", "b": "positive"},
        support=("0", "1"),
        is_discrete=False,
        mass="x^(a - 1) (1 - x)^(b - 1) Gamma(a + b)/(Gamma(a) Gamma(b))",
        moment="product((a + i)/(a + b + i), i, 0, j - 1)",
        scipy=("beta", "a", "b"),
    ),
    Family(
        "Normal",
        {"mean": "real", "sd": "positive"},
        support=("-oo", "oo"),
        is_discrete=False,
        mass="exp(-(x - mean)^2/(2 sd^2))/(sd sqrt(2 pi))",
        moment="sum(j! mean^(j - 2i) (sd^2/2)^i/(i! (j - 2i)!), i, 0, floor(j/2))",
        aliases=("N", "Gaussian"),
        mgf="exp(mean t + sd^2 t^2/2)",
        adds={"mean": 1, "sd": 2},
        scipy=("norm", "mean", "sd"),
    ),
]

FAMILIES = {family.name: family for family in _ROWS}


def family(typed: object) -> Family:
    """The family with this name or a usual short form of it, in any letter case."""
    for row in _ROWS:
        if str(typed).strip().lower() in map(str.lower, row.aliases):
            return row
    return FAMILIES[match_name(typed, FAMILIES, "family")]
