"""A Sphinx extension that says which stage the build has reached."""

import time
from collections.abc import Callable

from sphinx.application import Sphinx

# An event, the priority that places the line among the event's other work, and the line.
_STAGES = [
    ("env-before-read-docs", 0, "Drawing figures and explorers (slow the first time, then cached)"),
    ("env-before-read-docs", 999, "Reading the notebooks"),
    ("write-started", 0, "Writing the pages"),
    ("build-finished", 0, "Adding the runtime, the downloads and the search index"),
    ("build-finished", 799, "Typesetting the mathematics"),
    ("build-finished", 999, "Finished"),
]


def setup(app: Sphinx) -> dict[str, bool]:
    start = time.monotonic()

    def saying(line: str) -> Callable[..., None]:
        return lambda *_: print(f"{time.monotonic() - start:4.0f} s  {line}", flush=True)

    for event, priority, line in _STAGES:
        app.connect(event, saying(line), priority=priority)
    return {"parallel_read_safe": True}
