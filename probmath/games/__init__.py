"""The rules of the games, as formulas and pure functions."""
