"""Where in its author's file something was written, so that a message can give the line."""

import ast
import linecache
import sys
from contextlib import suppress
from typing import NamedTuple


class Place(NamedTuple):
    file: str
    line: int

    def of_argument(self, name: str, index: int | None = None) -> "Place":
        """The line of a keyword in the call that starts here, or of one item in its list."""
        linecache.checkcache(self.file)
        with suppress(SyntaxError, ValueError):
            for node in ast.walk(ast.parse("".join(linecache.getlines(self.file)))):
                if isinstance(node, ast.Call) and node.lineno == self.line:
                    for keyword in (each for each in node.keywords if each.arg == name):
                        return self._replace(line=_item(keyword, index).lineno)
        return self

    def __str__(self) -> str:
        return f"{self.file}, line {self.line}"


def caller() -> Place:
    """As a dataclass's default, the place where the instance is being made."""
    frame = sys._getframe(2)
    return Place(frame.f_code.co_filename, frame.f_lineno)


def _item(keyword: ast.keyword, index: int | None) -> ast.keyword | ast.expr:
    match keyword.value:
        case ast.List(items) | ast.Tuple(items) | ast.Dict(_, items) if index is not None:
            if index < len(items) and not any(isinstance(i, ast.Starred) for i in items[:index]):
                return items[index]
    return keyword
