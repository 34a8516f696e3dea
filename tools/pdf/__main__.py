"""Typeset the whole book from the stored notebooks."""

import argparse
import sys
from pathlib import Path

from probmath import InputError
from probmath.course.folder.files import write_whole
from probmath.course.paper.typesetter import require_typesetter

PDF = Path(__file__).resolve().parents[2] / "build" / "hit-or-miss.pdf"


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.pdf", description=__doc__)
    parser.add_argument("file", nargs="?", type=Path, default=PDF, help="default: %(default)s")
    file = parser.parse_args().file
    try:
        require_typesetter()
        from tools.pdf.book import Book

        write_whole(file, Book().pdf())
    except (InputError, OSError) as error:
        print(error, file=sys.stderr)
        return 1
    print(file)
    return 0


if __name__ == "__main__":
    sys.exit(main())
