"""What the site's worker makes of a call, here without a browser."""

import json
import sys
from contextlib import suppress
from importlib import import_module
from types import SimpleNamespace

import pytest

from probmath.live import worker
from tests.book.pages import ROOT


def plainly():
    import_module("heavy.part")


def as_an_option():
    with suppress(Exception):
        plainly()
    return "not proved"


def come_what_may():
    with suppress(BaseException):
        plainly()
    return "not proved"


@pytest.mark.parametrize("function", [plainly, as_an_option, come_what_may])
def test_a_call_that_lacks_a_module_has_no_result(function, monkeypatch):
    module = SimpleNamespace(__all__=["go", "stay"], go=function, stay=lambda n: n + 1)
    monkeypatch.setitem(sys.modules, "probmath.live.trial", module)
    monkeypatch.setattr(sys, "meta_path", [worker._absent, *sys.meta_path])
    monkeypatch.setattr(worker._absent, "packs", {"heavy": "heavy-wheel"})
    assert json.loads(worker.call("trial.go", "{}")) == {"wants": "heavy-wheel"}
    assert json.loads(worker.call("trial.stay", '{"n": 1}')) == {"value": 2}


def test_the_browser_has_the_same_versions_wherever_it_can():
    def pins(file):
        lines = (ROOT / file).read_text(encoding="utf-8").splitlines()
        return dict(line.split("==") for line in lines if "==" in line)

    browser, native = pins("site/wheels.txt"), pins("constraints.txt")
    differing = {name for name in browser.keys() & native if browser[name] != native[name]}
    assert differing == {"numpy", "z3-solver"}
