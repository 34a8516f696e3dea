"""How long each notebook takes from top to bottom, the kernel's start included."""

# nbformat has no type annotations.
# mypy: disable-error-code="no-untyped-call"

import subprocess
import sys
import time
from pathlib import Path

import nbformat
from nbclient import NotebookClient

BOOK = Path(__file__).resolve().parents[1] / "notebooks"
LIMIT_SECONDS = 15


def seconds_to_run(path: Path) -> float:
    client = NotebookClient(nbformat.read(path, as_version=4), store_widget_state=False)
    start = time.perf_counter()
    client.execute(cwd=str(path.parent), stderr=subprocess.DEVNULL)
    return time.perf_counter() - start


def main() -> int:
    missed = False
    print(f"| Notebook | Seconds | Under {LIMIT_SECONDS} s |\n|---|--:|---|")
    for path in [Path(name) for name in sys.argv[1:]] or sorted(BOOK.glob("*.ipynb")):
        seconds = seconds_to_run(path)
        met = seconds < LIMIT_SECONDS
        missed |= not met
        print(f"| {path.stem} | {seconds:.1f} | {'yes' if met else 'NO'} |", flush=True)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
