from tests.book.checks import failing_examples
from tests.book.links import broken_links
from tests.book.pages import DOCS, each, require_none


@each(DOCS)
def test_links_resolve(path):
    require_none(broken_links(path))


@each([path for path in DOCS if "```pycon" in path.read_text(encoding="utf-8")])
def test_examples_run(path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    require_none(failing_examples(path.read_text(encoding="utf-8")))
