"""Run in Pyodide: replace each module under /scratch by its bytecode, without docstrings.

Python's own -OO would drop assertions too, and sympy catches some of its own.
"""

import ast
import importlib.util
import marshal
import warnings
from pathlib import Path

HEADER = importlib.util.MAGIC_NUMBER + bytes(12)


def strip_docstrings(node: ast.AST) -> None:
    is_documented = isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef)
    if is_documented and ast.get_docstring(node, clean=False):
        node.body = node.body[1:] or [ast.copy_location(ast.Pass(), node.body[0])]
    for statement in getattr(node, "body", ()):
        strip_docstrings(statement)


warnings.simplefilter("ignore", SyntaxWarning)
for source in sorted(Path("/scratch").rglob("*.py")):
    name = str(source.relative_to("/scratch"))
    module = ast.parse(source.read_bytes(), name)
    if not name.startswith("numpy/"):  # which edits its docstrings
        strip_docstrings(module)
    code = compile(module, name, "exec", dont_inherit=True)
    source.with_suffix(".pyc").write_bytes(HEADER + marshal.dumps(code))
    source.unlink()
