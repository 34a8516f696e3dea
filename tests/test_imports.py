"""What the package imports, and when."""

import ast
import re
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions

import probmath
from probmath.course.manifest import BOOK

ROOT = BOOK.parent
HEAVY = ["flint", "ipywidgets", "matplotlib", "nbformat", "numpy", "scipy", "z3"]


def test_an_answer_is_marked_with_only_sympy_and_lark():
    # Hidden, and not just looked for afterwards, because sympy loads flint if it can.
    program = f"""
import sys
sys.modules.update(dict.fromkeys({HEAVY}))
import probmath
assert not {{"IPython", "probmath.games.gen2"}} & set(sys.modules)
print(probmath.exercise("first-number").check("75%").status)
print(probmath.exercise("confused-and-paralysed").check("0.375A").status)
print(probmath.exercise("confused-and-paralysed").check("A/4").status)
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, cwd=ROOT)
    assert done.stdout.split() == ["right", "right", "wrong"], done.stderr


def test_every_public_name_can_be_fetched_and_is_offered_for_completion():
    assert [name for name in probmath.__all__ if not hasattr(probmath, name)] == []
    assert set(probmath.__all__) <= set(dir(probmath))
    assert not hasattr(probmath, "gen3")


def imported_in(*folders):
    names = set()
    paths = (path for folder in folders for path in (ROOT / folder).rglob("*.py"))
    for path in (path for path in paths if "node_modules" not in path.parts):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                names |= {alias.name.partition(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                names.add(node.module.partition(".")[0])
    ours = {path.stem for path in [*ROOT.iterdir(), *ROOT.glob("benchmarks/*.py")]}
    return names - ours - sys.stdlib_module_names


def undeclared(modules, requirements):
    def plain(name):
        return re.match(r"[\w-]+", name)[0].lower().replace("_", "-")

    declared, homes = set(map(plain, requirements)), packages_distributions()
    return sorted(
        name for name in modules if not declared & set(map(plain, homes.get(name, [name])))
    )


def test_every_package_that_is_imported_is_declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    extras = [name for extra in project["optional-dependencies"].values() for name in extra]
    optional = project["optional-dependencies"]["pdf"] + project["optional-dependencies"]["site"]
    assert undeclared(imported_in("probmath"), project["dependencies"] + optional) == []
    others = imported_in("benchmarks", "site", "tests", "tools")
    assert undeclared(others, project["dependencies"] + extras) == []
