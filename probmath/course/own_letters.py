"""Letters that a reader defines in their working, as in "3p^2 q + p^3, where q = 1 - p"."""

import re
from collections.abc import Collection
from contextlib import suppress

from probmath.core.exact.errors import InputError
from probmath.core.notation.vocabulary import CONSTANTS, FUNCTIONS
from probmath.course.marking import read_answer
from probmath.course.working import LONGEST_WORKING

_DEFINITION = re.compile(
    r"(?:^ *(?:[Ll]et )?|,? *\b(?:(?P<aside>[Ww]here|with|since)|and) |, *)"
    r"(?P<letter>[a-z]) ?= ?"
    r"(?P<value>(?:[^=,;#()\n]|\((?:[^=()\n]|\([^=()\n]*\))*\))+?)"
    r"\.?(?: ?[,;](?! ?[a-z] ?=)|(?= *(?:[,;#]| and |\r?$)))",
    re.MULTILINE,
)
_IN_BRACKETS = re.compile(r" \((?:where )?([a-z] ?=.*)\)\.?(?=\r?$)", re.MULTILINE)
_LETTERS = re.compile(r"(?<![A-Za-z\\])[A-Za-z]+")


def written_out(working: object, symbols: Collection[str]) -> str | None:
    """With each value in its letter's place, if any letter is defined. No line moves."""
    if not isinstance(working, str) or len(working) > LONGEST_WORKING:
        return None
    working = _IN_BRACKETS.sub(r" where \1", re.sub(r"[ \t]+", " ", working))
    found = [match for match in _DEFINITION.finditer(working) if match["letter"] not in symbols]
    letters = [match["letter"] for match in found]
    factors = {*letters, *"".join(symbols).lower(), *"".join(symbols).upper()}

    def is_product(word: str) -> bool:
        return set(word) <= factors and word not in FUNCTIONS and word not in CONSTANTS

    uses = "".join(filter(is_product, _LETTERS.findall(working)))
    values = {}
    for match in reversed(found):
        letter = match["letter"]
        # One that nothing uses is a label, as in "x = 0.73".
        if letters.count(letter) == 1 and (match["aside"] or uses.count(letter) > 1):
            with suppress(InputError):
                values[ord(letter)] = f"({read_answer(match['value'], symbols).text})"
                working = working[: match.start()] + working[match.end() :]
    if not values:
        return None
    return _LETTERS.sub(lambda w: w[0].translate(values) if is_product(w[0]) else w[0], working)
