"""Run in Pyodide: do what every reader would wait for. The memory is then saved as it stands."""

import gc
import importlib
import pkgutil
import sys
from pathlib import Path

import probmath.live
from probmath import exercise

# Imported later by common checks, and small beside the packs that they would be fetched in.
LATE = """
contextlib importlib.resources importlib.readers
"""

for name in LATE.split():
    importlib.import_module(name)
for module in pkgutil.iter_modules(probmath.live.__path__, "probmath.live."):
    importlib.import_module(module.name)
exercise(probmath.exercises(1)[0].id).check("1/3 + 0.25")

files = (getattr(module, "__file__", None) for module in list(sys.modules.values()))
Path("/work/imported.txt").write_text("\n".join(filter(None, files)))
gc.collect()
gc.freeze()
