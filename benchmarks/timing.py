"""CPU time and memory of a piece of work, each run in a fresh capped process. Needs Linux."""

import multiprocessing
import resource
import signal
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from multiprocessing.connection import Connection

from sympy.core.cache import clear_cache

CAP_SECONDS = 60
CAP_BYTES = 4 * 2**30


@dataclass(frozen=True)
class Run:
    """`answer` is None if the work hit a cap, and `seconds` is then how long it had run."""

    answer: object
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        if self.answer is None:
            return f"stopped at its cap after {self.seconds:.0f} s"
        took = f"{self.seconds:.3g} s" if self.seconds >= 1 else f"{1000 * self.seconds:.3g} ms"
        return f"{took}, {self.megabytes:.0f} MB"


def measure(work: Callable[[], object], repeats: int = 1) -> Run:
    """The fastest of several runs. Each has its own process, so none inherits another's caches."""
    return min((_run_once(work) for _ in range(repeats)), key=lambda run: run.seconds)


class Report:
    """A Markdown table, printed a row at a time."""

    def __init__(self) -> None:
        self.missed = False
        print("| Work | probmath | Peer | Speed-up | Target |\n|---|---|---|---|---|")

    def compare(self, work: str, ours: Run, peer: str, theirs: Run, target: int) -> None:
        assert ours.answer is not None, f"{work}: probmath was {ours}"
        finished = theirs.answer is not None
        assert not finished or ours.answer == theirs.answer, f"{work}: the answers differ"
        ratio = theirs.seconds / ours.seconds
        self.missed |= ratio < target
        speed_up = f"{ratio:,.1f}×" if finished else f"over {ratio:,.0f}×"
        verdict = f"{target}×, {'met' if ratio >= target else 'MISSED'}"
        print(f"| {work} | {ours} | {peer}: {theirs} | {speed_up} | {verdict} |", flush=True)

    def alone(self, work: str, ours: Run) -> None:
        assert ours.answer is not None, f"{work}: probmath was {ours}"
        print(f"| {work} | {ours} | | | |", flush=True)

    def finish(self) -> None:
        sys.exit(int(self.missed))


def _run_once(work: Callable[[], object]) -> Run:
    clear_cache()
    receiver, sender = multiprocessing.Pipe(duplex=False)
    child = multiprocessing.get_context("fork").Process(target=_child, args=(work, sender))
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    child.start()
    sender.close()
    try:
        run: Run = receiver.recv()
    except EOFError:
        child.join()
        if child.exitcode != -signal.SIGKILL:
            raise RuntimeError(f"The measured work crashed with code {child.exitcode}.") from None
        return Run(None, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before, 0)
    child.join()
    return run


def _child(work: Callable[[], object], sender: Connection) -> None:
    resource.setrlimit(resource.RLIMIT_CPU, (CAP_SECONDS, CAP_SECONDS))
    resource.setrlimit(resource.RLIMIT_AS, (CAP_BYTES, CAP_BYTES))
    memory, start = _peak_megabytes(), time.process_time()
    try:
        answer = work()
    except MemoryError:
        answer = None
    sender.send(Run(answer, time.process_time() - start, _peak_megabytes() - memory))


def _peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
