"""The `probmath` command."""

import argparse
import io
import os
import shlex
import shutil
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain
from pathlib import Path

from probmath.core.exact.errors import InputError
from probmath.course.choosing import choose
from probmath.course.exercise import Exercise
from probmath.course.folder import report
from probmath.course.folder.files import dump, in_the_way, write_all, write_whole
from probmath.course.folder.marker import Marker
from probmath.course.folder.progress import readers_in, standing
from probmath.course.folder.update import copy_missing, holds_the_book, outdated, update
from probmath.course.manifest import PAGES
from probmath.course.own.definition import load
from probmath.course.own.review import review
from probmath.course.paper.sheets import printed
from probmath.course.worksheet import deal_sheets, worksheets

_NEW_FOLDER = "hit-or-miss"
_USUAL_FOLDERS = (".", _NEW_FOLDER, "my-book")
_QUIET_SECONDS = 3


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):  # A console may lack the letters of a name.
        sys.stdout.reconfigure(errors="backslashreplace")
    arguments = _parser().parse_args(argv)
    try:
        return int(arguments.run(arguments))
    except ValueError as error:
        print(f"probmath: {error}", file=sys.stderr)
    except OSError as error:
        doing = "read" if arguments.run in (_progress, _check) else "write to"
        where = getattr(arguments, "folder", error.filename)
        print(f"probmath: cannot {doing} {where}: {error.strerror}.", file=sys.stderr)
    except KeyboardInterrupt:
        print("probmath: stopped. No file was left half written.", file=sys.stderr)
    return 1


class _Pulse:
    """Says how far a long run has got, and keeps quiet in a short one."""

    def __init__(self) -> None:
        self._last_word = time.monotonic()

    def __call__(self, words: str) -> None:
        if time.monotonic() > self._last_word + _QUIET_SECONDS:
            sys.stdout.flush()
            print(words, file=sys.stderr)
            self._last_word = time.monotonic()

    def through(self, variants: Sequence[Exercise]) -> Iterator[Exercise]:
        for number, variant in enumerate(variants, start=1):
            self(f"Checking {variant.id}: variant {number} of {len(variants)}.")
            yield variant


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="probmath", description="Hit or Miss, the textbook.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    book = commands.add_parser("open", help="copy the book to a folder and start JupyterLab there")
    book.add_argument(
        "folder",
        nargs="?",
        type=_folder,
        default=_NEW_FOLDER,
        metavar="DIR",
        help="default: %(default)s",
    )
    book.add_argument("--no-lab", action="store_true", help="only copy the book")
    book.set_defaults(run=_open)

    usual = next((name for name in _USUAL_FOLDERS if holds_the_book(Path(name))), ".")
    renew = commands.add_parser("update", help="bring your folder to this edition, answers and all")
    renew.set_defaults(run=_update)
    tally = commands.add_parser("progress", help="mark the saved answers of a reader or a class")
    tally.add_argument("--csv", type=_folder, metavar="FILE", help="also write a spreadsheet")
    tally.add_argument(
        "--exercises",
        action="append",
        default=[],
        type=_folder,
        metavar="FILE.py",
        help="run this file of your own exercises, and mark them too; may be repeated",
    )
    tally.set_defaults(run=_progress)
    for command in (renew, tally):
        command.add_argument(
            "folder",
            nargs="?",
            type=_folder,
            default=usual,
            metavar="DIR",
            help="default: %(default)s",
        )

    check = commands.add_parser("check", help="run a file of your own exercises, and check them")
    check.add_argument("what", nargs="+", help="FILE.py, and any ids in it to check alone")
    check.set_defaults(run=_check)

    sheet = commands.add_parser("worksheet", help="write worksheets and their answer key")
    sheet.add_argument(
        "what", nargs="+", help="chapters (3), ranges (2-4), exercise ids, or a FILE.py of your own"
    )
    sheet.add_argument("--variants", default="1", metavar="N", help="how many sheets (default: 1)")
    sheet.add_argument("--seed", default="1", help="one seed, one set of sheets (default: 1)")
    sheet.add_argument("--name", default="sheet", help="how file names start (default: sheet)")
    sheet.add_argument(
        "--out",
        dest="folder",
        type=_folder,
        default="worksheets",
        metavar="DIR",
        help="default: %(default)s",
    )
    sheet.add_argument("--nbgrader", action="store_true", help="write nbgrader source assignments")
    sheet.add_argument(
        "--format", type=_word, choices=["ipynb", "pdf"], default="ipynb", help="default: ipynb"
    )
    sheet.add_argument(
        "--paper", type=_word, choices=["a4", "letter"], default="a4", help="of a PDF (default: a4)"
    )
    sheet.add_argument("--hints", action="store_true", help="end each PDF sheet with its hints")
    sheet.set_defaults(run=_worksheet)
    return parser


def _folder(typed: str) -> Path:
    return Path(os.path.expanduser(typed))


def _word(typed: str) -> str:
    return typed.strip().lower().removeprefix(".")


def _open(arguments: argparse.Namespace) -> int:
    folder: Path = arguments.folder
    copied = copy_missing(folder)
    print(f"Copied {report.count(len(copied), 'notebook')} to {folder}.")
    if kept := [page.file for page in PAGES if page.file not in copied]:
        print(f"Kept your own copies of: {', '.join(kept) if copied else 'all of them'}")
    if stale := list(outdated(folder)):
        command = shlex.join([_program(), "update", str(folder)])
        how_many = report.count(len(stale), "notebook")
        print(f"There is an update for {how_many}, which keeps your answers. Run: {command}")
    sys.stdout.flush()
    if arguments.no_lab:
        return 0
    # --allow-root is for containers; the server still takes only local connections, with a token.
    options = ["--allow-root", f"--LabApp.default_url=/lab/tree/{PAGES[0].file}"]
    lab = subprocess.Popen([sys.executable, "-m", "jupyterlab", *options], cwd=folder)
    while True:
        try:
            return lab.wait()
        except KeyboardInterrupt:  # JupyterLab got it too, and asks before it stops
            continue


def _program() -> str:
    """`make lab` runs it from an environment that is not activated."""
    return "probmath" if shutil.which("probmath") else os.path.relpath(sys.argv[0])


def _update(arguments: argparse.Namespace) -> int:
    changes = []
    for change in update(arguments.folder):
        print(report.for_change(change), flush=True)
        changes.append(change)
    if old := next((change.old for change in changes if change.old), None):
        print(f"The old files are in {old.parent}.")
        print("If a notebook is open in JupyterLab, choose File > Reload Notebook from Disk.")
    if not changes:
        print(f"{arguments.folder} is up to date. Nothing was changed.")
    return int(any(change.action == "skipped" for change in changes))


def _progress(arguments: argparse.Namespace) -> int:
    if file := arguments.csv:
        if file.suffix.lower() != ".csv":
            raise InputError(f"--csv takes the name of a .csv file to write, not {file}.")
        if file.is_file() and not report.is_report(file.read_bytes()):
            raise InputError(f"{file} holds something else. Give --csv another name.")
    readers = readers_in(arguments.folder)
    own = [entry for entries in load(arguments.exercises).values() for entry in entries]
    marker, pulse, standings = Marker(own), _Pulse(), []
    for done, reader in enumerate(readers):
        tick = partial(pulse, f"Marking {done + 1} of {len(readers)}.")
        standings.append(standing(reader, marker, tick))
        for path, reason in standings[-1].skipped:
            print(report.printable(f"Skipped {path}: {reason}."), file=sys.stderr)
    _vet(marker.met, warn=False)
    alone = readers == [arguments.folder]
    print(report.for_reader(standings[0], own) if alone else report.for_class(standings, own))
    sys.stdout.flush()
    for warning in report.warnings(standings):
        print(warning, file=sys.stderr)
    if arguments.csv:
        try:  # Excel needs the signature to read UTF-8.
            write_whole(arguments.csv, report.as_csv(standings, own).encode("utf-8-sig", "replace"))
        except OSError as error:
            raise InputError(f"cannot write {arguments.csv}: {error.strerror}.") from None
    return 0


def _check(arguments: argparse.Namespace) -> int:
    chosen, pulse, passed = choose(arguments.what), _Pulse(), 0
    for entry in chosen:
        faults = 0
        for finding in review(pulse.through(list(entry.variants()))):
            print(finding.error, flush=True)
            faults += 1
        if not faults:
            print(f"{entry.id}: {report.count(entry.variant_count, 'variant')}, no fault.")
            passed += 1
    print(f"{passed} of {report.count(len(chosen), 'exercise')} passed.")
    return int(passed < len(chosen))


def _vet(entries: Iterable[Exercise], warn: bool) -> None:
    """Check the variants of a teacher's own exercises that are to be handed out or marked by."""
    pulse, own = _Pulse(), defaultdict[str, dict[str, Exercise]](dict)
    for entry in (entry for entry in entries if entry.chapter is None):
        own[entry.id][repr(entry.parameters)] = entry
    for variants in own.values():
        for finding in review(pulse.through(list(variants.values()))):
            if finding.grave:
                raise finding.error
            if warn:
                print(f"Warning: {finding.error}", file=sys.stderr)


def _worksheet(arguments: argparse.Namespace) -> int:
    asked = choose(arguments.what), arguments.variants, arguments.seed, arguments.name
    _vet(chain.from_iterable(deal_sheets(*asked)[0].values()), warn=True)
    if arguments.format == "ipynb":
        written = {path: dump(n) for path, n in worksheets(*asked, arguments.nbgrader).items()}
    elif arguments.nbgrader:
        raise InputError("nbgrader marks notebooks, not paper. Drop --nbgrader or --format pdf.")
    else:
        written = printed(*asked, arguments.paper, arguments.hints)
    files = {arguments.folder / path: content for path, content in written.items()}
    if taken := in_the_way(files):
        raise InputError(f"{taken} exists, so nothing was written. Use another --name or --out.")
    write_all(files)
    print(*files, sep="\n")
    return 0
