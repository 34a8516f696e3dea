"""The answers in a saved notebook, found by reading its code and never by running it."""

import ast
import re
import warnings
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from nbformat import NotebookNode

from probmath.core.exact.errors import InputError
from probmath.course.catalogue import exercise
from probmath.course.cells import read_answer_cell
from probmath.course.exercise import Exercise

MAX_CODE = 20_000

# The whole of a line such as exercise("id").check(54%), which Python may be unable to parse.
_CALL = re.compile(r"""(exercise\(["'][^()\n]*\)\.check\()(.*)""")
_ONLY_LABELS = re.compile(r"([a-z]\)\s*)*")  # as in the cell for an answer in parts
_SIGNS = ast.Add | ast.Sub | ast.Mult | ast.Div | ast.Pow | ast.BitXor | ast.UAdd | ast.USub


Finder = Callable[[str, object], Exercise]


class Attempt(NamedTuple):
    """`text` is empty if nothing was typed, and None if only running Python could tell."""

    id: str
    seed: int | None
    text: str | None


class Found(NamedTuple):
    """A cell's attempts. It is `bare` if their text is all that the reader put in it."""

    attempts: list[Attempt]
    bare: bool = False


def attempts_in(cells: Sequence[NotebookNode], find: Finder = exercise) -> Iterator[Found]:
    """What each cell holds. A name, such as answer_1, stands for what it was last set to."""
    names: dict[str, _Value] = {}
    uses_check = any(".check" in cell.source for cell in cells)
    for cell in cells:
        if cell.cell_type == "code" and cell.source.lstrip().startswith("%%"):
            yield _under_magic(cell.source, find)
        elif cell.cell_type == "code" and uses_check and len(cell.source) <= MAX_CODE:
            yield _in_python(cell.source, names, find)
        else:
            yield Found([])


def python(source: str) -> list[ast.stmt] | None:
    """The statements of a cell, or None if it is not Python."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


class _Value(NamedTuple):
    node: ast.expr
    source: str


def _under_magic(source: str, find: Finder) -> Found:
    try:
        if typed := read_answer_cell(source):
            entry = find(typed.id, typed.seed)
            text = "" if _ONLY_LABELS.fullmatch(typed.text) else typed.text
            return Found([Attempt(entry.id, entry.seed, text)], bare=True)
    except InputError:
        pass
    return Found([])


def _in_python(source: str, names: dict[str, _Value], find: Finder) -> Found:
    statements = python(source)
    if statements is None:
        source = "\n".join(map(_mended, source.splitlines()))
        statements = python(source)
    if statements is None:  # One bad line should not hide the answers on the others.
        lines = [line.strip() for line in source.splitlines()]
        found = (_in_python(line, names, find) for line in lines if python(line))
        return Found([attempt for some in found for attempt in some.attempts])

    attempts, bare = [], "#" not in source
    for statement in statements:
        calls = [(node, _attempt(node, source, names, find)) for node in ast.walk(statement)]
        attempts += [attempt for _, attempt in calls if attempt]
        bare &= isinstance(statement, ast.Expr) and any(
            node is statement.value and attempt and attempt.text is not None
            for node, attempt in calls
        )
        match statement:
            case ast.Assign([ast.Name(name)], value):
                names[name] = _resolved(value, source, names)
            case _:
                for name in bound_by(statement):
                    names.pop(name, None)
    return Found(attempts, bare and bool(attempts))


def bound_by(statement: ast.AST) -> set[str]:
    """The notebook's names that a statement sets."""
    match statement:
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name) | ast.Name(name, ast.Store()):
            return {name}
        case ast.alias(name, alias):
            return {alias or name.partition(".")[0]}
        case ast.comprehension() | ast.Lambda() | ast.BinOp():
            return set()
    return {name for child in ast.iter_child_nodes(statement) for name in bound_by(child)}


def _mended(line: str) -> str:
    """A call that Python cannot parse, with what was typed in it properly quoted."""
    call = _CALL.fullmatch(line.strip())
    if not call or python(line.strip()):
        return line.strip() if call else line
    typed, sign, comment = call[2].partition("#")
    typed = typed.strip()
    if typed.endswith(")") and (typed.count(")") > typed.count("(") or typed[0] in "\"'“‘"):
        typed = typed[:-1]
    text = typed.strip(" \"'“”‘’")
    return f"{call[1]}{text!r}){sign}{comment}"


def _resolved(node: ast.expr, source: str, names: dict[str, _Value]) -> _Value:
    own = _Value(node, source)
    return names.get(node.id, own) if isinstance(node, ast.Name) else own


def _attempt(node: ast.AST, source: str, names: dict[str, _Value], find: Finder) -> Attempt | None:
    match node:
        case ast.Call(ast.Attribute(asked, "check"), given, named):
            answers = [*given, *(keyword.value for keyword in named)]
        case _:
            return None
    match _resolved(asked, source, names).node:
        case ast.Call(ast.Name("exercise") | ast.Attribute(_, "exercise"), given, named):
            arguments = dict(zip(("id", "seed"), given, strict=False))
            arguments |= {keyword.arg or "": keyword.value for keyword in named}
        case _:
            return None
    known = {name: at.value for name, at in arguments.items() if isinstance(at, ast.Constant)}
    if len(known) < len(arguments) or len(answers) > 1:
        return None
    try:
        entry = find(str(known.get("id")), known.get("seed"))
    except InputError:
        return None
    text = _text(_resolved(answers[0], source, names)) if answers else ""
    return Attempt(entry.id, entry.seed, text)


def _text(value: _Value) -> str | None:
    """The answer as it would be typed under %%answer."""
    match value.node:
        case ast.Constant(str(text)):
            return text.strip()
        case ast.Constant(blank) if blank is ... or blank is None:
            return ""
        case ast.Call(ast.Name("exact"), [inner], []):
            return _text(_Value(inner, value.source))
    if all(map(_is_arithmetic, ast.walk(value.node))):
        # As typed, because 0.730 has more figures than 0.73.
        return " ".join((ast.get_source_segment(value.source, value.node) or "").split())
    return None


def _is_arithmetic(node: ast.AST) -> bool:
    if isinstance(node, ast.Constant):
        return type(node.value) in (int, float)
    return isinstance(node, ast.BinOp | ast.UnaryOp | _SIGNS)
