"""Split typed mathematics into tokens, and settle those that depend on their neighbours."""

import re
from collections.abc import Iterable
from itertools import pairwise

from lark import Token

from probmath.core.exact.numbers import brief
from probmath.core.notation.scope import NotationError, Scope
from probmath.core.notation.words import CLOSERS, OPENERS, split_word

MAX_NESTING = 20

_OPERANDS = {"NUMBER", "SYMBOL", "CONSTANT"}
_ENDS_OPERAND = _OPERANDS | {
    "_CLOSE",
    "BANG",
    "PERCENT",
    "SUPERSCRIPT",
    "_COMPLEMENT",
    "_CLOSE_BAR",
}
_STARTS_OPERAND = _OPERANDS | {"_OPEN", "FUNCTION", "OPERATOR", "_INDICATOR", "_OPEN_BAR"}
_ONLY_IN_EVENTS = {"SIGN", "_AND", "_OR", "_NOT", "_COMPLEMENT"}
_PARTNER = dict(zip(CLOSERS, OPENERS, strict=True))


def refine(lexed: Iterable[Token], text: str, scope: Scope) -> list[Token]:
    """Resolve each word against the scope, and refuse what reads two ways."""
    tokens: list[Token] = []
    for token in lexed:
        tokens += split_word(token, text, scope) if token.type == "WORD" else [token]
    if not tokens:
        raise NotationError("There is nothing to read.")
    brackets = _brackets(tokens)
    _find_operators(tokens, brackets, scope)
    for start, end in [(-1, len(tokens)), *brackets.items()]:
        _pair_bars(tokens, start, end, brackets)
    is_probability = scope.speaks_probability or any(t.type == "OPERATOR" for t in tokens)
    letters = {"x"} if is_probability else {"x", "X"}
    if not letters & set(scope):
        _turn_x_into_times(tokens, letters)
    for before, after in pairwise(tokens):
        _refuse_doubtful_neighbours(before, after, scope)
    _refuse_undeclared_functions(tokens, brackets, text, scope)
    return tokens


def factors(tokens: list[Token]) -> set[str]:
    """The symbols that never stand anywhere but before a bracket."""
    followers = [token.type for token in tokens[1:]] + ["$END"]
    pairs = [(t, after) for t, after in zip(tokens, followers, strict=True) if t.type == "SYMBOL"]
    return {str(t) for t, _ in pairs} - {str(t) for t, after in pairs if after != "_OPEN"}


def _brackets(tokens: list[Token]) -> dict[int, int]:
    """The place of each opening bracket, with the place of its partner."""
    opened: list[int] = []
    pairs = {}
    for place, token in enumerate(tokens):
        if token.type == "_OPEN":
            opened.append(place)
            if len(opened) > MAX_NESTING:
                raise NotationError(f"Brackets are limited to {MAX_NESTING} deep.")
        elif token.type == "_CLOSE":
            if not opened or tokens[opened[-1]] != _PARTNER[token]:
                raise NotationError(f"A closing {token} has no {_PARTNER[token]} to match it.")
            pairs[opened.pop()] = place
    if opened:
        raise NotationError(f"An opening {tokens[opened[-1]]} is never closed.")
    return pairs


def _find_operators(tokens: list[Token], brackets: dict[int, int], scope: Scope) -> None:
    """P(A), E[X] and 1(A) are operators, but P(1 - r), E(1 - p) and 1(n + 1) are products."""
    heads = {
        start - 1: tokens[start + 1 : end]
        for start, end in brackets.items()
        if start and tokens[start - 1] in ("P", "E", "1") and tokens[start - 2].type != "_SUB"
    }
    for place, inside in heads.items():
        if tokens[place] == "1" and _is_event(inside, scope):
            tokens[place] = tokens[place].update("_INDICATOR")
        elif tokens[place] != "1" and _holds_chance(tokens[place], inside, scope):
            tokens[place] = tokens[place].update("OPERATOR")
    # Beside E[aX], E(b) can only be the mean of a constant.
    is_probability = scope.speaks_probability or any(t.type == "OPERATOR" for t in tokens)
    for place in heads:
        is_free = tokens[place] == "E" and scope.kind("E") in (None, "event") and not scope.any_case
        if is_free and (is_probability or (tokens[place + 1] == "[" and "E" in factors(tokens))):
            tokens[place] = tokens[place].update("OPERATOR")


def _holds_chance(head: Token, inside: list[Token], scope: Scope) -> bool:
    names = [token for token in inside if token.type == "SYMBOL"]
    if any(token.type in {"GIVEN", "OPERATOR", "_INDICATOR", *_ONLY_IN_EVENTS} for token in inside):
        return True
    if scope.kind(head) in ("constant", "free"):
        return any(scope.kind(name) in ("random", "event", "chance") for name in names)
    return any(map(scope.may_be_random, names))


def _is_event(inside: list[Token], scope: Scope) -> bool:
    if any(token.type in _ONLY_IN_EVENTS or token.lower() == "union" for token in inside):
        return True
    names = re.sub(r"_(\w|\(.*\))|\^c", "", "".join(inside))
    return names.isalpha() and all(
        scope.kind(name) in ("event", "chance") or (name.isupper() and name not in scope)
        for name in ([names] if names in scope else names)
    )


def _pair_bars(tokens: list[Token], start: int, end: int, brackets: dict[int, int]) -> None:
    """Bars in one bracket pair off as absolute values. An odd one out means "given"."""
    places, place = [], start + 1
    while place < end:
        if tokens[place].type == "BAR":
            places.append(place)
        place = brackets.get(place, place) + 1

    def can_pair(bars: list[int]) -> bool:
        after_opening = (tokens[bar + 1].type for bar in bars[::2])
        before_closing = (tokens[bar - 1].type for bar in bars[1::2])
        return all(kind not in ("SIGN", "BAR", "_CARET", "_SLASH") for kind in after_opening) and (
            all(kind in _ENDS_OPERAND for kind in before_closing)
        )

    if len(places) % 2:
        givens = [
            bar
            for bar in places[::2]
            if start + 1 < bar < end - 1
            and tokens[bar - 1].type in _ENDS_OPERAND | {"BAR"}
            and can_pair([other for other in places if other != bar])
        ]
        if len(givens) != 1 or start < 1 or tokens[start - 1].type != "OPERATOR":
            raise NotationError(
                'A bar means "given" only inside P, E, Var and their kin, and only once. '
                "For an absolute value, abs(x) is always clear."
            )
        places.remove(givens[0])
    for number, bar in enumerate(places):
        tokens[bar] = tokens[bar].update("_CLOSE_BAR" if number % 2 else "_OPEN_BAR")


def _turn_x_into_times(tokens: list[Token], letters: set[str]) -> None:
    """One x that has to be a symbol, as in 2x(1 - x), makes them all symbols."""
    places = [i for i, token in enumerate(tokens) if token.type == "SYMBOL" and token in letters]
    if all(
        0 < i < len(tokens) - 1
        and tokens[i - 1].type in _ENDS_OPERAND
        and tokens[i + 1].type in _STARTS_OPERAND
        for i in places
    ):
        for i in places:
            tokens[i] = tokens[i].update(type="_TIMES")


def _refuse_doubtful_neighbours(before: Token, after: Token, scope: Scope) -> None:
    if before == "0" and after.type == "SYMBOL" and "O" in scope:
        raise NotationError(f"0{after} starts with a zero. Did you mean the letter O?")
    if after.type == "NUMBER" and before.type == "NUMBER":
        raise NotationError(f"{brief(before)} and {brief(after)} need a sign between them.")
    if after.type == "NUMBER" and before.type == "SYMBOL" and before in ("x", "X"):
        raise NotationError(
            f"{before} is a symbol here, so write * to multiply by {brief(after)}, "
            "or _ before a subscript."
        )


def _refuse_undeclared_functions(
    tokens: list[Token], brackets: dict[int, int], text: str, scope: Scope
) -> None:
    """Read as products, f(x + y) and M(t) would obey laws that functions do not."""
    doubtful = {name for name in factors(tokens) if scope.kind(name) in (None, "factor")}
    for start, end in brackets.items():
        name = tokens[start - 1]
        if not start or name.type != "SYMBOL" or name not in doubtful:
            continue
        if name in ("f", "g", "h") or (end == start + 2 and tokens[start + 1].type == "SYMBOL"):
            inside = brief(text[tokens[start].start_pos : tokens[end].end_pos])
            raise NotationError(
                f"{name}{inside} can be read two ways. For a product, write {name} * {inside}. "
                f'For a function, declare {name}="function".'
            )
