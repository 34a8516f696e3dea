"""What can be asked of the built site without a browser."""

import re
import subprocess
import sys
from html.parser import HTMLParser
from urllib.parse import unquote, urljoin, urlsplit
from urllib.request import urlopen
from zipfile import ZipFile

import pytest

from tests.book.pages import NOTEBOOKS, ROOT

pytestmark = pytest.mark.browser

BUILT = ROOT / "build" / "site"
JUPYTER_ONLY = re.compile(
    r".{0,40}(?:%%answer|%question|Run All|spare cell|reading copy|[Pp]ress Shift"
    r"|\b[Rr]un (?:the|that|this) cell|Previous: |Next: ).{0,40}"
)
# The typeset mathematics is most of each page, and has no links or prose.
KATEX = re.compile(
    r"<math .*?</math>|<span (?:class=\"(?:m|vlist|katex-|pstrut)|style)[^>]*>|</span>"
)


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.html, self.ids, self.addresses, self.text = html, [], [], ""
        self.feed(KATEX.sub("", html))

    def handle_starttag(self, tag, attributes):
        found = dict(attributes)
        self.ids += [found["id"]] if "id" in found else []
        self.addresses += [found[key] for key in ("href", "src", "srcset") if key in found]

    def handle_data(self, data):
        self.text += data


@pytest.fixture(scope="module")
def pages(site):
    return {path.name: Page(path.read_text("utf-8")) for path in BUILT.glob("*.html")}


def test_every_link_image_and_anchor_resolves(pages):
    broken = []
    for name, page in pages.items():
        for address in set(page.addresses):
            link = urlsplit(urljoin(name, address))
            if link.scheme:
                continue
            is_there = not link.path.startswith("/") and (BUILT / unquote(link.path)).is_file()
            if not is_there or (link.fragment and link.fragment not in pages[link.path].ids):
                broken.append(f"{name}: {address}")
    assert broken == []


def test_no_page_has_an_anchor_twice(pages):
    twice = [(name, id) for name, p in pages.items() for id in set(p.ids) if p.ids.count(id) > 1]
    assert twice == []


def test_old_addresses_are_all_there(pages):
    assert {"index.html", "search.html", *(f"{path.stem}.html" for path in NOTEBOOKS)} <= set(pages)
    headings = re.findall(
        r"### Solution (\d+)\.(\d+)", (ROOT / "notebooks/D-solutions.ipynb").read_text("utf-8")
    )
    assert len(headings) > 300
    for chapter, number in headings:
        anchor = f"solution-{chapter}-{number}"
        assert anchor in pages["D-solutions.html"].ids
        assert anchor in pages[f"D-solutions-{chapter:0>2}.html"].ids


def test_no_page_tells_its_reader_to_use_jupyter(pages):
    assert [
        (name, *said) for name, p in pages.items() if (said := JUPYTER_ONLY.findall(p.text))
    ] == []


def test_mathematics_left_for_the_browser_can_be_typeset_too(pages):
    from tools.site.maths import typeset

    waiting = r'<span class="tex[^"]*">([^<]+)</span>'
    formulas = list({tex for page in pages.values() for tex in re.findall(waiting, page.html)})
    assert len(formulas) > 500
    refused = [tex for tex, html in typeset([r"\frac{1", *formulas]).items() if html == tex]
    assert refused == [r"\frac{1"]


def test_it_is_ready_for_a_static_host(pages):
    assert (BUILT / ".nojekyll").exists() and not (BUILT / "searchindex.js").exists()
    assert all('<meta name="description" content="' in page.html for page in pages.values())


def test_each_notebook_can_be_downloaded_from_its_page(pages):
    for path in NOTEBOOKS:
        address = f"notebooks/{path.name}"
        assert address in pages[f"{path.stem}.html"].addresses
        assert address in pages["notebooks.html"].addresses
        assert (BUILT / address).read_bytes() == path.read_bytes()


def test_the_zip_has_all_that_opens_the_book(site, tmp_path):
    (tmp_path / "book.zip").write_bytes(urlopen(f"{site}notebooks/hit-or-miss.zip").read())
    ZipFile(tmp_path / "book.zip").extractall(tmp_path)
    folder = tmp_path / "hit-or-miss"
    program = "import probmath.cli as cli; print(cli.__file__); cli.main()"
    command = [sys.executable, "-c", program, "open", "my-book", "--no-lab"]
    said = subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True).stdout
    assert said.startswith(str(folder))
    assert sorted(path.name for path in folder.glob("my-book/*")) == [p.name for p in NOTEBOOKS]
