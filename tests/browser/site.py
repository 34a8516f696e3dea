"""The site, built as `make site` builds it, and served from a sub-folder as on GitHub Pages."""

import subprocess
import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from tests.book.pages import ROOT
from tests.browser.lab import PATIENCE_SECONDS

DESKTOP = {"width": 1280, "height": 900}
PHONE = {"width": 390, "height": 740}


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


class Gate:
    """Holds requests back until it is opened, whether they have arrived by then or not."""

    def __init__(self):
        self.held, self.is_open = [], False

    def hold(self, route):
        if self.is_open:
            route.continue_()
        else:
            self.held.append(route)

    def open(self):
        self.is_open = True
        while self.held:
            self.held.pop().continue_()


@pytest.fixture(scope="session")
def site(request):
    """Its address."""
    if not request.config.getoption("--site-as-built"):
        subprocess.run([sys.executable, "-m", "tools.site"], cwd=ROOT, check=True)
    handler = partial(QuietHandler, directory=ROOT / "build")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/site/"
        server.shutdown()


@pytest.fixture
def page(browser, site):
    """A new reader. Fails its test on a script error, a missing file or a request elsewhere."""
    problems = []
    with browser.new_context(viewport=DESKTOP, color_scheme="light") as context:
        context.set_default_timeout(PATIENCE_SECONDS * 1000)
        context.on("weberror", lambda error: problems.append(error.error))
        own = (site, "blob:")
        context.on("request", lambda sent: sent.url.startswith(own) or problems.append(sent.url))
        context.on("response", lambda got: got.status < 400 or problems.append(got.url))
        yield context.new_page()
    assert problems == []
