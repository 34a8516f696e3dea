"""The Python side of site/static/worker.js."""

import json
import random
import signal
import sys
import traceback
from collections.abc import Callable
from importlib import import_module
from importlib.machinery import PathFinder

from probmath.core.exact import work
from probmath.core.exact.errors import InputError


class _NotLoaded(BaseException):
    """Not an ImportError, on which a library would carry on by some other road."""


class _Absent:
    """Stops a call at its first import from a pack that the worker has yet to fetch."""

    def __init__(self) -> None:
        self.packs: dict[str, str] = {}
        self.wanted: str | None = None

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        if pack := self.packs.get(name.partition(".")[0]):
            self.wanted = self.wanted or pack
            raise _NotLoaded


_absent = _Absent()


def start() -> None:
    """Every worker wakes from the same copy of memory."""
    random.seed()
    sys.meta_path.insert(sys.meta_path.index(PathFinder), _absent)
    signal.signal(signal.SIGALRM, lambda _, frame: work.tick(frame))


def lack(packs: str) -> None:
    """Takes, as JSON, the pack of each top-level module that is not here yet."""
    _absent.packs = json.loads(packs)
    sys.path_importer_cache.clear()


def call(name: str, arguments: str) -> str:
    """JSON with a `value`, an `error`, or the pack that the call `wants` before it is repeated."""
    _absent.wanted = None
    try:
        reply = json.dumps({"value": _function(name)(**json.loads(arguments))}, allow_nan=False)
    except InputError as error:
        reply = json.dumps({"error": {"kind": "input", "message": str(error)}})
    except (Exception, _NotLoaded):
        details = "" if _absent.wanted else traceback.format_exc()
        reply = json.dumps({"error": {"kind": "bug", "details": details}})
    # Whatever came of a call that lacked a module is void, even if something caught the exception.
    return json.dumps({"wants": _absent.wanted}) if _absent.wanted else reply


def _function(name: str) -> Callable[..., object]:
    home, function = name.split(".")
    module = import_module(f"{__package__}.{home}")
    if function not in getattr(module, "__all__", ()):
        raise LookupError(f"A page cannot call {name}.")
    found: Callable[..., object] = getattr(module, function)
    return found
