"""What a reader types in a notebook in place of Python: %%answer, %tally, %question and so on."""

# IPython's display functions have no type annotations.
# mypy: disable-error-code="no-untyped-call"

from collections.abc import Callable, Mapping
from typing import Any

from IPython.core.magic import no_var_expand
from IPython.display import display

from probmath.core.exact.errors import InputError
from probmath.core.exact.names import spelling
from probmath.course.catalogue import chapter_number, exercise, find
from probmath.course.cells import MAGIC, naming, read_answer
from probmath.course.exercise import DEFINED, Exercise, folded
from probmath.course.tally import Tally
from probmath.course.verdict import Verdict


class Desk:
    """The latest verdict on each exercise that has been answered in this kernel."""

    def __init__(self, names: Mapping[str, Any]) -> None:
        self._names = names
        self._handouts: dict[str, list[Exercise]] = {}  # by seal, the latest last
        self._verdicts: dict[Exercise, Verdict] = {}
        self._tallies: dict[int, Any] = {}

    def answer(self, line: str, cell: str) -> None:
        """Mark the answer that is typed below this line: %%answer ID, or %%answer ID seed=7."""
        id, seed, text = read_answer(line, cell)
        entry = self._handed_out(id, seed) or self._found(id).variant(seed)
        verdict = self._verdicts[entry] = entry.problem.mark(text)
        if verdict.text:
            record = {"exercise": entry.id, "seed": seed, "status": verdict.status}
            record |= {"earned": verdict.earned, "points": verdict.points}
            display(verdict, metadata={"probmath": record})
        if entry.chapter is not None and (shown := self._tallies.get(entry.chapter)):
            shown.update(self._tally(entry.chapter))

    def tally(self, line: str) -> None:
        """Show which of a chapter's exercises are right: %tally 3."""
        chapter = chapter_number(line)
        self._tallies[chapter] = display(self._tally(chapter), display_id=True)

    def question(self, line: str) -> None:
        """Show an exercise with its hints and solution folded: %question ID seed=7."""
        id, seed, _ = read_answer(line)
        if any(entry.id == id for entries in self._handouts.values() for entry in entries):
            raise InputError("This question is your teacher's, and its solution is in their key.")
        entry = find(id, seed, self._names.get(DEFINED, ()))
        solution = folded("Solution", entry.solution._repr_markdown_())
        markdown = f"{entry._repr_markdown_()}\n\n{solution}"
        display({"text/markdown": markdown, "text/plain": repr(entry)}, raw=True)

    def points(self, line: str) -> "Points":
        """The points that an answer cell above has earned, for nbgrader: %points ID seed=7."""
        named, _, seal = map(str.strip, line.partition(" seal="))
        id, seed, _ = read_answer(named)
        sealed = (entry for entry in self._handouts.get(seal, ()) if entry.id == id)
        if not (entry := next(sealed, None) if seal else exercise(id, seed)):
            raise InputError("Run the sheet's first cell, just as it was handed out.")
        return Points(self._verdicts.get(entry, entry.problem.mark(None)))

    def handout(self, line: str) -> None:
        """Load what a sheet needs to mark a teacher's own exercises. `worksheet` writes this."""
        from probmath.course.own.handout import seal, unpack

        packed = line.strip()
        self._handouts[seal(packed)] = self._handouts.pop(seal(packed), []) or unpack(packed)

    def _found(self, id: str) -> Exercise:
        try:
            return find(id, None, self._names.get(DEFINED, ()))
        except InputError as error:
            raise InputError(
                f"{error} If it is your teacher's, run the sheet's first cell."
            ) from None

    def _handed_out(self, id: str, seed: int | None) -> Exercise | None:
        """A sheet has one variant of each of a teacher's exercises."""
        handed_out = (entry for entries in self._handouts.values() for entry in entries)
        variants = {e.seed: e for e in handed_out if spelling(e.id) == spelling(id)}
        if variants and seed not in variants:
            first_line = f"{MAGIC} {naming(id, list(variants)[-1])}"
            raise InputError(f"On this sheet, the first line must be: {first_line}")
        return variants.get(seed)

    def _tally(self, chapter: int) -> Tally:
        return Tally(chapter, {e.id: v for e, v in self._verdicts.items() if e.seed is None})


class Points:
    """nbgrader reads a score from a result's plain text, and a student sees the Markdown."""

    def __init__(self, verdict: Verdict) -> None:
        self._verdict = verdict

    def __repr__(self) -> str:
        return str(self._verdict.earned)

    def _repr_markdown_(self) -> str:
        return f"Points: {self._verdict.earned} of {self._verdict.points}"


def register(shell: Any) -> None:
    desk = Desk(shell.user_ns)
    shell.register_magic_function(_calmly(desk.answer), "cell", "answer")
    shell.register_magic_function(_calmly(desk.tally), "line", "tally")
    shell.register_magic_function(_calmly(desk.question), "line", "question")
    shell.register_magic_function(_calmly(desk.handout), "line", "handout")
    # Not calmly: nbgrader gives full marks to a cell with neither a result nor an error.
    shell.register_magic_function(desk.points, "line", "points")
    shell.input_transformers_cleanup.append(_allow_no_body)


def _calmly(magic: Callable[..., None]) -> Any:
    """The magic, with a reader's error shown as advice and not as a traceback."""

    def run(*typed: str) -> None:
        try:
            magic(*typed)
        except InputError as error:
            display(Verdict.saying("unread", str(error)))

    run.__doc__ = magic.__doc__
    return no_var_expand(run)


def _allow_no_body(lines: list[str]) -> list[str]:
    """IPython refuses a cell magic with nothing under it."""
    return [*lines, "\n"] if lines and lines[0].lstrip().startswith(MAGIC) else lines
