"""The mathematics, games, figures and exercises behind Hit or Miss."""

from probmath.core.numbers import exact, percent

__all__ = ["exact", "percent"]
