"""Make lecture slides from stored notebooks: every chapter's, or only those that are named."""

import argparse
import sys
from pathlib import Path

from probmath import InputError
from probmath.course.manifest import BOOK
from tools.slides.export import LECTURES, copy_assets, write_deck


def main(argv: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.slides", description=__doc__)
    parser.add_argument("notebooks", nargs="*", type=Path, metavar="NOTEBOOK")
    parser.add_argument(
        "--to",
        type=Path,
        default=BOOK.parent / "build" / "slides",
        metavar="FOLDER",
        help="where the decks go (default: build/slides)",
    )
    arguments = parser.parse_args(argv)
    failed = False
    try:
        for notebook in arguments.notebooks or [BOOK / page.file for page in LECTURES]:
            try:
                deck, problems = write_deck(notebook, arguments.to)
                print(deck)
            except InputError as error:
                failed, problems = True, [f"No deck was written, because {error}."]
            for problem in problems:
                print(f"{notebook}: {problem}", file=sys.stderr)
        if arguments.to.is_dir():
            copy_assets(arguments.to)
    except OSError as error:
        parser.error(f"cannot write in {arguments.to}: {error.strerror}")
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
