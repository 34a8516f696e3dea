"""Typst source, made so that text can only ever be a string in it, and never a command."""

import re
from collections.abc import Iterable


class Code(str):
    """An expression in Typst. Any other `str` is text."""


def literal(value: object) -> str:
    match value:
        case Code():
            return value
        case str():
            return '"' + re.sub(r'["\\\x00-\x1f]', lambda c: f"\\u{{{ord(c[0]):x}}}", value) + '"'
        case None:
            return "none"
        case bool() | int() | float():
            return str(value).lower()
        case list() | tuple():
            return f"({''.join(f'{literal(item)},' for item in value)})"
    raise TypeError(f"Typst has no {type(value).__name__}.")


def call(function: str, /, *arguments: object, **named: object) -> Code:
    options = (f"{name.replace('_', '-')}:{literal(value)}" for name, value in named.items())
    return Code(f"{function}({','.join([*map(literal, arguments), *options])})")


def joined(parts: Iterable[str]) -> Code:
    """One after another, as content."""
    return Code(f"{{[];{';'.join(literal(part) for part in parts if part)}}}")
