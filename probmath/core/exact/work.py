"""A bound on the CPU time of a piece of work.

A watchdog thread raises an exception in the working thread, again and again until the work has
stopped. A browser has no threads. There the host calls `tick` after each so many steps of the
interpreter, and the ticks are the clock, so a slow device gets as far as a fast one.
"""

import os
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from types import FrameType

import mpmath
from sympy.core.cache import clear_cache
from sympy.core.parameters import global_parameters

from probmath.core.exact.limits import TooBigError

_HAS_THREADS = sys.platform != "emscripten"
_TICK = 0.02
_IDLE_TICKS = 25  # a thread is slow to start, so it waits a little for more work
_EXHAUSTED = (RecursionError, OverflowError, MemoryError)


class _OutOfWork(BaseException):
    """Not an Exception, so that sympy's own handlers cannot swallow it."""


class work_limit:
    """Raises TooBigError once the block has used so many seconds of CPU time.

    `interrupt` stops work that is outside Python, and is called from another thread.
    """

    def __init__(self, seconds: float, interrupt: Callable[[], object] = lambda: None) -> None:
        self._seconds, self._interrupt = seconds, interrupt
        self._spent = False

    def __enter__(self) -> None:
        self._thread, self._clock = threading.get_ident(), _cpu_clock()
        self._frame = sys._getframe(1)
        self._deadline = self._clock() + self._seconds
        self._precision, self._evaluate = mpmath.mp.prec, global_parameters.evaluate
        with _watch.lock:
            _watch.start()
            _watch.limits.append(self)

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        while self in _watch.limits:
            try:
                with _watch.lock:
                    _watch.limits.remove(self)
            except _OutOfWork as late:
                error = late
        # The watchdog may still hold this limit, and must not be the thread to free a solver.
        del self._frame, self._interrupt
        outer_spent = any(o._spent for o in _watch.limits if o._thread == self._thread)
        if self._spent or outer_spent or isinstance(error, _EXHAUSTED):
            # Whatever was stopped half way may have left a setting changed or a wrong result kept.
            mpmath.mp.prec, global_parameters.evaluate = self._precision, self._evaluate
            clear_cache()
            if isinstance(error, KeyboardInterrupt):
                return
            if outer_spent:
                raise _OutOfWork
            raise TooBigError("That is too much work to check. Try a simpler form.") from None


class _Watch:
    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self.lock = threading.RLock()
        self.limits: list[work_limit] = []
        self.running = False
        self.ticks = 0

    def start(self) -> None:
        if _HAS_THREADS and not self.running:
            threading.Thread(target=self._patrol, name="work limit", daemon=True).start()
            self.running = True

    def overrun(self) -> list[work_limit]:
        return [limit for limit in self.limits if limit._clock() > limit._deadline]

    def _patrol(self) -> None:
        idle = 0
        while True:
            time.sleep(_TICK)
            with self.lock:
                idle = 0 if self.limits else idle + 1
                if idle > _IDLE_TICKS:
                    self.running = False
                    return
                for limit in self.overrun():
                    self._stop(limit)

    def _stop(self, limit: work_limit) -> None:
        import ctypes

        limit._spent = True
        if _can_stop(sys._current_frames().get(limit._thread)):
            thread = ctypes.c_ulong(limit._thread)
            ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(_OutOfWork))
        for other in self.limits:
            if other._thread == limit._thread:
                other._interrupt()


def tick(frame: FrameType | None) -> None:
    """Stands in for the watchdog, as the handler of a signal that comes while `frame` runs."""
    _watch.ticks += 1
    overrun = _watch.overrun()
    for limit in overrun:
        limit._spent = True
    if overrun and _can_stop(frame):
        raise _OutOfWork


def _can_stop(frame: FrameType | None) -> bool:
    """Not in a limit's own code, a finaliser, z3, or an import that the work began."""
    importing = False
    while frame:
        code = frame.f_code
        if code.co_filename == __file__ or code.co_name == "__del__":
            return False
        if frame.f_globals.get("__package__") == "z3":  # whose counts of references would go wrong
            return False
        if any(frame is limit._frame for limit in _watch.limits):
            return not importing
        importing |= code.co_filename.startswith("<frozen importlib")
        frame = frame.f_back
    return True


def _cpu_clock() -> Callable[[], float]:
    """This thread's clock where another thread can read it, and otherwise the process's."""
    if not _HAS_THREADS:
        return lambda: _watch.ticks * _TICK
    with suppress(AttributeError, OSError):
        return partial(time.clock_gettime, time.pthread_getcpuclockid(threading.get_ident()))
    return time.process_time


_watch = _Watch()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_watch.reset)
