"""What the commands say of an update and of progress: for a terminal, or a spreadsheet."""

import csv
import io
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from probmath.core.exact.markup import Rows, text_table
from probmath.course.exercise import Exercise
from probmath.course.folder.marker import Result
from probmath.course.folder.progress import Standing
from probmath.course.folder.update import Change
from probmath.course.manifest import CHAPTERS
from probmath.course.tally import numbered

_COMMONEST = 10
_MOST_COLUMNS = 16
_OWN = "Own"
_HEADS = (
    "student",
    "chapter",
    "exercise",
    "seed",
    "status",
    "earned",
    "points",
    "answer",
    "misconception",
)


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def for_change(change: Change) -> str:
    answers, cells = change.carried
    details = [
        answers and f"moved {count(answers, 'answer')}",
        cells and f"kept {count(cells, 'cell')} of your own",
        change.reason,
    ]
    said = ", ".join(detail for detail in details if detail)
    line = f"{change.action.capitalize()} {change.name}{said and ': '}{said}."
    if change.action == "replaced":
        line += f" Any work of yours is still in {change.old}."
    return line


def for_reader(reader: Standing, own: Sequence[Exercise] = ()) -> str:
    groups = {page.heading: numbered(chapter) for chapter, page in CHAPTERS.items()}
    book = {number: entry for group in groups.values() for number, entry in group.items()}
    rows = [("Chapter", "Right", "Not yet", "Not marked")]
    rows += [(name, *_tally(reader, group)) for name, group in groups.items()]
    rows.append(("The whole book", _tally(reader, book)[0], "", ""))
    if own:
        rows.append((_OWN, *_tally(reader, {entry.id: entry for entry in own})))
    return _table(rows)


def for_class(students: Sequence[Standing], own: Sequence[Exercise] = ()) -> str:
    """Who has solved what, of the exercises that anyone tried, and the commonest slips."""
    tried = Counter(id for student in students for id in student.results)
    solved = Counter(id for student in students for id in _solved(student))
    numbers = {id: number for id, number in _numbers(own).items() if id in tried}
    by_exercise = [("Exercise", "Tried", "Right")]
    by_exercise += [(f"{n} {id}", str(tried[id]), str(solved[id])) for id, n in numbers.items()]
    by_student = _by_exercise if len(numbers) <= _MOST_COLUMNS else _by_chapter
    tables = by_student(students, numbers), by_exercise, _commonest(students, numbers)
    return "\n\n".join(_table(rows) for rows in tables if rows[1:])


def warnings(students: Sequence[Standing]) -> Iterator[str]:
    if unknown := Counter(id for student in students for id in sorted(student.unknown)):
        yield (
            f"Not marked, because no exercise has that id: {_how_many(unknown)}. "
            "If they are your own, add --exercises FILE.py."
        )
    if reworded := Counter(id for student in students for id in sorted(student.reworded)):
        yield (
            "Marked by your file as it is now, though the sheet's question reads otherwise: "
            f"{_how_many(reworded)}. An answer that is not right by it is left for you to mark."
        )


def as_csv(students: Iterable[Standing], own: Sequence[Exercise] = ()) -> str:
    """A row for each exercise tried and each file skipped, or one for a student with neither."""
    numbers, sheet = _numbers(own), io.StringIO()
    writer = csv.writer(sheet, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(_HEADS)
    for student in students:
        name = _as_text(student.name)
        for path, reason in student.skipped:
            said = _as_text(printable(f"{path.name}: {reason}"))
            writer.writerow([name, "", "", "", "skipped", 0, "", said, ""])
        if not (student.results or student.skipped):
            writer.writerow([name, "", "", "", "unanswered", 0, "", "", ""])
        for id in filter(student.results.__contains__, numbers):
            status, earned, points, answer, seed, slips = student.results[id]
            chapter = _chapter(numbers[id])
            row = [name, int(chapter) if chapter.isdigit() else "", id, seed, status, earned]
            writer.writerow([*row, points, f"'{answer}", _as_text(" ".join(map(str, slips)))])
    return sheet.getvalue()


def is_report(content: bytes) -> bool:
    """Whether a file has just the columns that `as_csv` writes."""
    return (
        tuple(re.findall(r"\w+", content.partition(b"\n")[0].decode("ascii", "ignore"))) == _HEADS
    )


def printable(text: str) -> str:
    """A file's name may hold anything, and a terminal obeys control codes."""
    return "".join(sign if sign.isprintable() else ascii(sign)[1:-1] for sign in text)


def _as_text(text: str) -> str:
    """A spreadsheet would run "=..." as a formula, and turn 007 into 7 and 3/4 into a date."""
    return text if not text or text[0].isalpha() else f"'{text}"


def _tally(reader: Standing, group: Mapping[str, Exercise]) -> tuple[str, str, str]:
    results = {number: reader.results.get(entry.id) for number, entry in group.items()}
    right, wrong, unread = (
        [number for number, result in results.items() if result and result.status == status]
        for status in ("right", "wrong", "unread")
    )
    return f"{len(right)} of {len(group)}", " ".join(wrong), " ".join(unread)


def _solved(student: Standing) -> list[str]:
    return [id for id, result in student.results.items() if result.status == "right"]


def _points(student: Standing) -> str:
    return str(sum(result.earned for result in student.results.values()))


def _by_exercise(students: Sequence[Standing], numbers: Mapping[str, str]) -> Rows:
    def score(result: Result | None) -> str:
        if result is None:
            return "-"
        return f"{result.earned}/{result.points}{'?' * (result.status == 'unread')}"

    return [("Student", "Right", *numbers.values(), "Points")] + [
        (s.name, str(len(_solved(s))), *(score(s.results.get(id)) for id in numbers), _points(s))
        for s in students
    ]


def _by_chapter(students: Sequence[Standing], numbers: Mapping[str, str]) -> Rows:
    chapters = Counter(map(_chapter, numbers.values()))
    rows = [("Student", "Right", *(f"Ch {c}" if c.isdigit() else c for c in chapters), "Points")]
    rows.append(("(out of)", str(len(numbers)), *map(str, chapters.values()), ""))
    for student in students:
        each = Counter(_chapter(numbers[id]) for id in _solved(student))
        counts = (str(each[chapter]) for chapter in chapters)
        rows.append((student.name, str(each.total()), *counts, _points(student)))
    return rows


def _commonest(students: Sequence[Standing], numbers: Mapping[str, str]) -> Rows:
    """Each misconception is shown in the words of the variant that most students met."""
    wordings = defaultdict[object, Counter[tuple[str, str]]](Counter)
    for student in students:
        for id, result in student.results.items():
            for slip in result.misconceptions:
                wordings[id, slip.part, slip.kind][numbers[id], " ".join(str(slip).split())] += 1
    commonest = sorted(wordings.values(), key=Counter.total, reverse=True)[:_COMMONEST]
    rows = [(str(said.total()), *said.most_common(1)[0][0]) for said in commonest]
    return [("Students", "Exercise", "Misconception"), *rows]


def _how_many(ids: Counter[str]) -> str:
    named = [f"{id} ({count(n, 'student')})" for id, n in ids.most_common(_COMMONEST)]
    rest = f", and {len(ids) - len(named)} more" * (len(ids) > len(named))
    return printable(", ".join(named)) + rest


def _numbers(own: Sequence[Exercise]) -> dict[str, str]:
    book = {e.id: number for chapter in CHAPTERS for number, e in numbered(chapter).items()}
    return book | {entry.id: f"{_OWN}.{n}" for n, entry in enumerate(own, start=1)}


def _chapter(number: str) -> str:
    return number.partition(".")[0]


def _table(rows: Rows) -> str:
    return text_table([list(map(printable, row)) for row in rows])
