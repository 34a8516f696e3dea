"""Check working line by line, and name the first line that goes wrong."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from itertools import pairwise

import sympy as sp

from probmath.core.derivation import Derivation, FalseStepError
from probmath.core.exact.domain import Domain
from probmath.core.exact.errors import InputError
from probmath.core.exact.work import work_limit
from probmath.core.notation.reading import Reading
from probmath.core.notation.typeset import plain
from probmath.core.proof.context import Claim, Context
from probmath.core.proof.counterexample import Counterexample, find_counterexample
from probmath.course.lines import Line, chains
from probmath.course.marking import mark, read_answer
from probmath.course.verdict import Verdict

Domains = Mapping[str, Domain]

MOST_LINES = 40
LONGEST_WORKING = 10_000
TOO_LONG = Verdict.saying(
    "unread", f"Working may have up to {MOST_LINES} lines and {LONGEST_WORKING:,} characters."
)

_SEARCH_SECONDS = 2
_NAME = re.compile(r"[^\W\d]\w*['′]*(?P<brackets>\s*[(\[][^+*/^-]*[)\]])?")
_ROUNDED = re.compile(r"(?<![\d.])(?:\d*\.\d+|\d+(?=\s*%))(?![\d.]*e)")
_BOUND_WORDS = {"<=": r"(?i)\bat most(?= ?\d)", ">=": r"(?i)\bat least(?= ?\d)"}
_UNIT = re.compile(r"(?<=[\d)] )[a-z]{3,}$")


@dataclass(frozen=True)
class _Read:
    line: Line
    reading: Reading


def mark_working(
    typed: object,
    answer: sp.Expr,
    mistakes: Sequence[tuple[sp.Expr, str]],
    domains: Domains,
    bound: str = "",
) -> Verdict:
    """The last line is the answer. It is right only if no step on the way to it is false."""

    def marked(line: object) -> Verdict:
        return Verdict.of(mark(line, answer, mistakes, domains))

    if bound and isinstance(typed, str):
        typed = re.sub(_BOUND_WORDS[bound], bound, typed)
    found = chains(typed) if isinstance(typed, str) and len(typed) <= LONGEST_WORKING else []
    lines = [line for chain in found for line in chain]
    if len(lines) > MOST_LINES:
        return TOO_LONG
    sign = lines[-1].sign if lines else ""
    is_bound = bool(bound) and sign == bound
    if len(lines) < 2 or (sign[:1] in ("<", ">") and not is_bound):
        is_wrapped = len(lines) == 1 and (is_bound or "#" in str(typed))
        return marked(lines[0].text if is_wrapped else typed)

    # A closing remark, such as "so it is unlikely", is not the answer.
    while len(found) > 1 and re.fullmatch(r"[^\W\d]+(?:\W+[^\W\d]+)+\W*", found[-1][-1].text):
        if _try_reading(found[-1][-1], domains):
            break
        found.pop()
    last = found[-1][-1]
    final = marked(last.text)
    if final.status == "unread" and "\n" not in str(typed).strip():
        return marked(typed)  # it may be one answer with an = inside it, as pasted LaTeX can be
    runs = [run for chain in found for run in _runs(chain, domains)]
    main = runs[-1] if runs and runs[-1][-1].line is last else []
    runs = [run for run in runs if run is main or not any(map(_may_hide_an_unknown, run))]
    if main and not final and _difference(main[0].reading.expr, answer, domains):
        opening = marked(main[0].line.text)
        if not opening:
            return _bad_start(main, runs[:-1], opening, domains)

    unproved: list[Line] = []
    for run in runs:
        for index, (above, below) in enumerate(pairwise(run), start=1):
            if run is not main and index == 1 and above.reading.expr.free_symbols:
                continue  # on the side, this may be an equation to solve and not a step
            if all(_fault(earlier, below, domains) for earlier in run[:index]):
                if not (marked(above.line.text) and marked(below.line.text)):
                    return _false_step(above, below, final, domains)
            elif not _is_settled(above, below, domains):
                unproved.append(below.line)

    if final.status == "unread" and last.number > 1:
        return final.noting(after=f"That is line {last.number}.")
    if not final:
        if len(main) < 2 or not _difference(main[-1].reading.expr, answer, domains):
            return final
        # The answer has been given, and every step after it is a true rounding.
        advice = "Keep more figures on the way, and at least three at the end."
        if exact := next(filter(None, (marked(each.line.text) for each in main[-2::-1])), None):
            return exact.noting(after=f"But {last} is rough. {advice}")
        return Verdict.saying("wrong", f"You start well, but {last} is too rough. {advice}")
    # A wrong fraction is not put right by rounding it, even to the answer's own figures.
    if main and main[0].reading.expr.is_Rational and not re.search("[.%]", main[0].line.text):
        opening = marked(main[0].line.text)
        if opening.status == "wrong":
            return _bad_start(main, runs[:-1], opening, domains)
    steps = sum(len(run) - 1 for run in runs)
    checked = {id(each.line) for run in runs for each in run if len(run) > 1}
    stated = [line for c in found for line in c[0 if _is_worked(c[0]) else 1 : -1]]
    skipped = [line for line in stated if id(line) not in checked]
    notes = [f"I could not check {line}." for line in skipped[:1]]
    notes += [f"I could not prove {line}, but found nothing against it." for line in unproved[:1]]
    return final.noting(after=" ".join(notes) or ("Every step follows." if steps else ""))


def last_line(working: str) -> str:
    found = chains(working[:LONGEST_WORKING])
    return found[-1][-1].text if found else working


def _try_reading(line: Line, domains: Domains) -> _Read | None:
    with suppress(InputError):
        return _Read(line, read_answer(line.text, domains))
    return None


def _runs(chain: list[Line], domains: Domains) -> Iterator[list[_Read]]:
    """The stretches of a chain that can be read and are joined by = or ≈, without its label."""
    run: list[_Read] = []
    for line in chain:
        each = _try_reading(line, domains)
        if each and line is chain[0] and len(chain) > 1 and _is_label(each):
            continue
        if run and (not each or line.sign not in "=≈" or _changes_unit(run[-1].line, line)):
            yield run
            run = []
        run += [each] if each else []
    if run:
        yield run


def _is_label(first: _Read) -> bool:
    """Such as p, E or F(x), though it could be read as a product. C(5, 2) is not one."""
    name = _NAME.fullmatch(first.line.text)
    return bool(name and not (name["brackets"] and first.reading.expr.is_Rational))


def _is_worked(first: Line) -> bool:
    """E[T]/2000 is a claim, where P(X + Y > 2) is only a label."""
    return bool(
        re.search(r"[)\]\d] ?[-+*/×]|[+*/×] ?\d", re.sub(r"[(\[].*?[)\]]", "()", first.text))
    )


def _may_hide_an_unknown(each: _Read) -> bool:
    """The s of "1 - 0.35s = 0.8" is read as seconds, but it may be what the reader solves for."""
    return bool(each.reading.expr.is_number and re.search(r"[\d)] ?[a-z]$", each.line.text))


def _changes_unit(above: Line, below: Line) -> bool:
    """As in "90 minutes = 1.5 hours", or in "0.73 × 100 = 73%"."""
    units = [_UNIT.findall(line.text) for line in (above, below)]
    to_percent = re.search(r"[*x×] ?100$", above.text) and below.text.endswith("%")
    return bool(to_percent) or (all(units) and units[0] != units[1])


def _bad_start(
    main: list[_Read], before: list[list[_Read]], verdict: Verdict, domains: Domains
) -> Verdict:
    """The chain that ends in the answer sets out from the wrong value, unless a slip led there."""
    for above, below in (pair for run in before for pair in pairwise(run)):
        if above.reading.expr.is_number and _fault(above, below, domains):
            return _false_step(above, below, verdict, domains)
    if len(main) == 1:
        return verdict
    return verdict.noting(f"It goes wrong at the start, on line {main[0].line.number}.")


def _false_step(above: _Read, below: _Read, final: Verdict, domains: Domains) -> Verdict:
    fault = _difference(above.reading.expr, below.reading.expr, domains)
    assert fault
    left, right = (_shown(value, below.line.text) for value in (fault.left, fault.right))
    opening = "Your last line is right, but" if final else "The first slip is here:"
    where = fault.where.strip()
    why = f"{where[0].upper()}{where[1:]}, what" if where else "What"
    return Verdict.saying(
        "wrong",
        f"{opening} {below.line} does not follow. "
        f"{why} comes before it is {left}, and this is {right}.",
    )


def _shown(value: sp.Expr, like: str) -> str:
    """In decimals for a reader who works in them."""
    is_decimal = value.is_real and not value.is_Integer and re.search("[.%]", like)
    is_long = value.is_real and not value.is_Integer and len(plain(value)) > 12
    return f"{float(value):.6g}" if is_decimal or is_long else plain(value)


def _difference(left: sp.Expr, right: sp.Expr, domains: Domains) -> Counterexample | None:
    if left != right:
        with suppress(InputError), work_limit(_SEARCH_SECONDS):
            return find_counterexample(Claim(left, "=", right), Context(domains), tries=20)
    return None


def _fault(above: _Read, below: _Read, domains: Domains) -> Counterexample | None:
    """Where the two differ by more than rounding explains."""
    fault = _difference(above.reading.expr, below.reading.expr, domains)
    if fault is None or mark(below.line.text, above.reading.expr, (), domains).status == "right":
        return None
    numbers = [set(_ROUNDED.findall(each.reading.text)) for each in (above, below)]
    if below.reading.expr.is_Integer and (below.line.sign == "≈" or abs(below.reading.expr) >= 10):
        slack = sp.Rational(1, 2)
    elif numbers[1]:
        slack = _slack(below, numbers[1] - numbers[0], fault, domains)
    else:  # back from a decimal to the exact value, as in 0.667 = 2/3
        slack = _slack(above, {n for n in numbers[0] if len(n.strip("0.")) > 1}, fault, domains)
    gap = abs(fault.left - fault.right)
    # A half is rounded up, so 0.125 = 0.13 passes and 7/2 = 3 does not.
    is_rounding = gap.is_real and (gap < slack or (gap == slack and fault.right > fault.left))
    return None if is_rounding else fault


def _slack(each: _Read, rounded: set[str], at: Counterexample, domains: Domains) -> sp.Expr:
    """How far the line's value moves when each rounded number moves by half its last place."""
    slack, text = sp.S.Zero, each.reading.text
    for number in _ROUNDED.finditer(text):
        if number[0] in rounded:
            half = Decimal(5).scaleb(-1 - len(number[0].partition(".")[2]))
            moved = f"{text[: number.start()]}{Decimal(number[0]) + half:f}{text[number.end() :]}"
            with suppress(InputError):
                slack += abs((read_answer(moved, domains).expr - each.reading.expr).subs(at.point))
    return slack if slack.is_real else sp.S.Zero


def _is_settled(above: _Read, below: _Read, domains: Domains) -> bool:
    """Proved, or not an identity at all but a rounding."""
    if above.reading.expr == below.reading.expr:
        return True
    declared: dict[str, str] = dict(domains)  # type: ignore[arg-type]
    try:
        return Derivation(above.reading.expr, None, **declared).step(below.reading.expr).proved
    except FalseStepError:
        return True
    except InputError:
        return False
