"""Run in Pyodide: do what every reader would wait for. The memory is then saved as it stands."""

import gc
import pkgutil
import sys
from importlib import import_module
from pathlib import Path

from probmath.live.answers import mark

PACKAGES = ["probmath.core", "probmath.games", "probmath.live"]
# Common checks import these late, and would fetch a whole pack for each.
LATE = ["importlib.readers", "importlib.resources", "sympy.sets.setexpr"]
# The handle of a shared library is kept outside the memory.
LINKED = {"flint", "numpy", "z3"}

for name in PACKAGES:
    for module in pkgutil.walk_packages(import_module(name).__path__, f"{name}."):
        import_module(module.name)
for name in LATE:
    import_module(name)
for text in ("1/3 + 0.25", "1 - (1/2)^2\n= 75%"):
    mark("first-number", text)

if early := LINKED & sys.modules.keys():
    raise ImportError(f"Import {', '.join(early)} in the function that needs it.")
files = (getattr(module, "__file__", None) for module in list(sys.modules.values()))
Path("/scratch/imported.txt").write_text("\n".join(filter(None, files)))
gc.collect()
gc.freeze()
