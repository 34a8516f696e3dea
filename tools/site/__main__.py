"""Build the site."""

import argparse
import shutil
import sys
import tempfile
from pathlib import Path

from sphinx.cmd.build import build_main

from probmath.course.manifest import BOOK, PAGES

ROOT = Path(__file__).resolve().parents[2]


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.site", description=__doc__)
    names = [page.name for page in PAGES]
    parser.add_argument(
        "--only",
        nargs="+",
        choices=names,
        metavar="PAGE",
        help="a draft of these pages, such as 03-flinch, whose links to the rest are broken",
    )
    arguments = parser.parse_args()
    site = ROOT / "build" / "site"
    shutil.rmtree(site, ignore_errors=True)
    options = ["-q", "-W"]
    if arguments.only:
        files = ",".join(f"{name}.ipynb" for name in {names[0], *arguments.only})
        options = ["-q", "-D", f"include_patterns={files}", "-D", "suppress_warnings=myst,toc"]
    with tempfile.TemporaryDirectory() as scratch:
        return build_main([*options, "-c", str(ROOT / "site"), "-d", scratch, str(BOOK), str(site)])


if __name__ == "__main__":
    sys.exit(main())
