"""The bound on work holds wherever it fires, and leaves nothing behind."""

import signal
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import mpmath
import pytest

from probmath.core.exact import work
from probmath.core.exact.limits import TooBigError
from probmath.core.exact.work import work_limit


def tick():
    pass


def spin():
    while True:
        tick()


def swallow():
    for _ in range(3):
        with suppress(BaseException):
            spin()
    spin()


def swallow_and_finish():
    with suppress(BaseException):
        spin()


def close_a_generator():
    def lingering():
        try:
            yield
        finally:
            spin()

    next(lingering())
    spin()


def catch_an_inner_limit():
    while True:
        with suppress(TooBigError), work_limit(60):
            spin()


def change_the_precision():
    mpmath.mp.prec = 500
    spin()


@pytest.fixture(params=["threads", "no threads", "no thread clock"])
def platform(request, monkeypatch):
    monkeypatch.setattr(sys, "unraisablehook", lambda _: None)
    if request.param == "no threads":
        monkeypatch.setattr(work, "_watch", work._Watch())
        monkeypatch.setattr(work, "_HAS_THREADS", False)
        handler = signal.signal(signal.SIGVTALRM, lambda _, frame: work.tick(frame))
        signal.setitimer(signal.ITIMER_VIRTUAL, 0.005, 0.005)
        request.addfinalizer(lambda: signal.signal(signal.SIGVTALRM, handler))
        request.addfinalizer(lambda: signal.setitimer(signal.ITIMER_VIRTUAL, 0))
    if request.param == "no thread clock":
        monkeypatch.delattr(time, "pthread_getcpuclockid", raising=False)


@pytest.mark.parametrize(
    "job",
    [
        spin,
        swallow,
        swallow_and_finish,
        close_a_generator,
        catch_an_inner_limit,
        change_the_precision,
    ],
)
def test_endless_work_is_stopped_and_leaves_no_trace(job, platform):
    before = mpmath.mp.prec
    with pytest.raises(TooBigError), work_limit(0.01):
        job()
    time.sleep(0.05)  # a stray exception would arrive here
    assert mpmath.mp.prec == before


def test_an_inner_limit_leaves_the_outer_work_running():
    with work_limit(60):
        with pytest.raises(TooBigError), work_limit(0.01):
            spin()
        time.sleep(0.05)


def test_without_threads_only_ticks_are_work(monkeypatch):
    monkeypatch.setattr(work, "_watch", work._Watch())
    monkeypatch.setattr(work, "_HAS_THREADS", False)
    with work_limit(0.03):
        work.tick(sys._getframe())
        sum(range(5_000_000))
    with pytest.raises(TooBigError), work_limit(0.03):
        work.tick(sys._getframe())
        work.tick(sys._getframe())


def test_waiting_is_not_work():
    with work_limit(0.05):
        time.sleep(0.15)


def test_another_thread_is_stopped_too():
    def job():
        with work_limit(0.01):
            spin()

    with ThreadPoolExecutor() as pool, pytest.raises(TooBigError):
        pool.submit(job).result()


def test_what_stops_outside_work_is_freed_by_the_thread_that_made_it():
    freed = []

    class Solver:
        def interrupt(self):
            pass

        def __del__(self):
            freed.append(threading.get_ident())

    def work():
        with pytest.raises(TooBigError), work_limit(0.01, Solver().interrupt):
            while True:
                pass

    work()
    assert freed == [threading.get_ident()]
