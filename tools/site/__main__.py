"""Build the site into build/site, and serve it if asked."""

import argparse
import shutil
import sys
import tempfile
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import ClassVar

from sphinx.cmd.build import build_main

from probmath.course.manifest import PAGES
from tools.site.sources import stage

ROOT = Path(__file__).resolve().parents[2]
SITE = ROOT / "build" / "site"
NAMES = [page.name for page in PAGES]


class Files(SimpleHTTPRequestHandler):
    # Windows may call a script plain text, and a browser then refuses to run it.
    extensions_map: ClassVar = {".js": "text/javascript", ".mjs": "text/javascript"}

    def log_message(self, *_: object) -> None:
        pass


def build(only: list[str] | None) -> int:
    """Always afresh, so that no page is left from an earlier edition."""
    shutil.rmtree(SITE, ignore_errors=True)
    options = ["-D", "suppress_warnings=myst,toc"] if only else ["-W"]
    with tempfile.TemporaryDirectory() as sources, tempfile.TemporaryDirectory() as scratch:
        stage(Path(sources), [NAMES[0], *only] if only else NAMES)
        settings = ["-c", str(ROOT / "site"), "-d", scratch]
        return build_main(["-q", "-j", "auto", *options, *settings, sources, str(SITE)])


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.site", description=__doc__)
    parser.add_argument(
        "--only",
        nargs="+",
        choices=NAMES,
        metavar="PAGE",
        help="a draft of these pages, such as 03-flinch, whose links to the rest are broken",
    )
    parser.add_argument("--serve", action="store_true", help="then serve it, to this machine only")
    # A browser keeps answers by address, so the port does not change by itself.
    parser.add_argument("--port", type=int, default=8000, help="where to serve it (default: 8000)")
    arguments = parser.parse_args()
    if not arguments.serve:
        return build(arguments.only)
    try:
        server = ThreadingHTTPServer(("127.0.0.1", arguments.port), partial(Files, directory=SITE))
    except (OSError, OverflowError) as error:
        parser.error(f"cannot use port {arguments.port} ({error}). Choose another with --port.")
    with server, suppress(KeyboardInterrupt):
        if status := build(arguments.only):
            return status
        print(f"Open http://127.0.0.1:{server.server_port}/ (Ctrl+C stops the server)", flush=True)
        server.serve_forever()
    return 0


if __name__ == "__main__":
    sys.exit(main())
