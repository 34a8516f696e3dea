"""Match a name as typed to one of a known set."""

from collections.abc import Iterable
from difflib import get_close_matches

from probmath.core.exact.errors import InputError
from probmath.core.exact.numbers import brief


def match_name(typed: object, known: Iterable[str], kind: str) -> str:
    """The known name that `typed` spells, in any case and with any separators."""
    by_spelling = {spelling(name): name for name in known}
    letters = spelling(str(typed))[:200]
    if letters in by_spelling:
        return by_spelling[letters]
    advice = [f'There is no {kind} called "{brief(typed)}".']
    few = len(by_spelling) <= 15
    for nearest in get_close_matches(letters, by_spelling, n=1, cutoff=0.5 if few else 0):
        advice.append(f'Did you mean "{by_spelling[nearest]}"?')
    if few:
        advice.append(f"The choices are: {', '.join(by_spelling.values())}.")
    raise InputError(" ".join(advice))


def spelling(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))
