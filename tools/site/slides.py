"""Each chapter's lecture slides, to show from the site, and one archive of them for offline."""

import shutil
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.util import logging

from probmath.course.manifest import BOOK
from tools.slides.export import LECTURES, copy_assets, write_deck


def name_deck(app: Sphinx, page: str, template: str, context: dict[str, object], _: object) -> None:
    if any(lecture.name == page for lecture in LECTURES):
        context["deck"] = f"slides/{page}.html"


def write_decks(app: Sphinx, error: Exception | None) -> None:
    if error:
        return
    folder = Path(app.outdir, "slides")
    copy_assets(folder)
    for page in LECTURES:
        if page.name in app.env.found_docs:
            for problem in write_deck(BOOK / page.file, folder)[1]:
                logging.getLogger(__name__).warning("%s: %s", page.file, problem)
    shutil.make_archive(str(folder), "zip", folder.parent, folder.name)


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("html-page-context", name_deck)
    app.connect("build-finished", write_decks, priority=950)  # after the search has its index
    return {"parallel_read_safe": True}
