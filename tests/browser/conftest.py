"""A real JupyterLab, serving a copy of the book to a real Chromium."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
import tomllib
from contextlib import suppress
from pathlib import Path

import pytest

from tests.browser.lab import PATIENCE_SECONDS, Lab
from tests.browser.site import page, site  # noqa: F401
from tools.book import BOOK

SETTINGS = {
    # Otherwise only the cells near the viewport are in the page.
    "notebook-extension/tracker": {"windowingMode": "none"},
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "docmanager-extension/plugin": {"autosave": False},
}


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import expect, sync_playwright

    chromium = shutil.which("chromium")
    assert chromium, "the browser tests need chromium on PATH"
    expect.set_options(timeout=PATIENCE_SECONDS * 1000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-quic"])


@pytest.fixture(scope="session")
def lab(browser, tmp_path_factory):
    """The server has a home of its own, so it trusts no notebook, as in a fresh clone."""
    home = tmp_path_factory.mktemp("jupyter")
    book = Path(shutil.copytree(BOOK, home / "book"))
    for plugin, values in SETTINGS.items():
        path = home / "config/lab/user-settings/@jupyterlab" / f"{plugin}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(values))
    # As installing would place them, but from this checkout, however old the installed copy is.
    project = tomllib.loads((BOOK.parent / "pyproject.toml").read_text(encoding="utf-8"))
    shared = project["tool"]["hatch"]["build"]["targets"]["wheel"]["shared-data"]
    for source, target in shared.items():
        shutil.copytree(BOOK.parent / source, home / target.replace("share/jupyter", "data"))
    token = secrets.token_hex()
    environment = os.environ | {
        "JUPYTER_CONFIG_DIR": str(home / "config"),
        "JUPYTER_DATA_DIR": str(home / "data"),
        "JUPYTER_RUNTIME_DIR": str(home / "runtime"),
        "JUPYTER_PREFER_ENV_PATH": "0",
        "IPYTHONDIR": str(home / "ipython"),
        "JUPYTER_TOKEN": token,
    }
    command = [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root"]
    command += ["--ip=127.0.0.1", "--port=0", "--expose-app-in-browser"]
    command += ["--LabApp.extension_manager=readonly"]
    server = subprocess.Popen(command, cwd=book, env=environment)
    context = browser.new_context(viewport={"width": 1280, "height": 1000})
    context.set_default_timeout(PATIENCE_SECONDS * 1000)
    try:
        yield Lab(context, f"http://127.0.0.1:{port_of(server, home / 'runtime')}", token, book)
    finally:
        context.close()
        server.terminate()
        server.wait(PATIENCE_SECONDS)


def port_of(server, runtime):
    """The server's port, once it takes connections."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while server.poll() is None and time.monotonic() < deadline:
        # The server writes the file that holds its port, then its page, and only then listens.
        if any(runtime.glob("jpserver-*-open.html")):
            port = json.loads(next(runtime.glob("jpserver-*.json")).read_text())["port"]
            with suppress(ConnectionRefusedError), socket.create_connection(("127.0.0.1", port)):
                return port
        time.sleep(0.2)
    pytest.fail("JupyterLab did not start")
