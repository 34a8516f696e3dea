"""tools/book.py, on a draft with a widget, a picture, two cells alike and exercises."""

import subprocess
import sys

import nbformat
import pytest
from nbclient.exceptions import CellExecutionError
from PIL import Image

from tests.book.checks import unclean_cells
from tests.book.pages import code_cells, prose, read
from tools.book import build, to_draft
from tools.preview import preview

DRAFT = """\
# Title


Some text.

```python
import io, sys
import probmath
import ipywidgets, PIL.Image
from IPython.display import display
png=io.BytesIO()
PIL.Image.new('RGB', (40, 30), 'red').save(png, 'PNG')
bundle = ipywidgets.IntSlider()._repr_mimebundle_()
bundle |= {"image/png": png.getvalue(), "text/plain": "All red."}
display(bundle, metadata={"image/png": {"alt": "All red."}}, raw=True)
```

```python
print(sys.executable)
```

```python
print(sys.executable)
```

## Exercises

<!-- exercises -->

The end.
"""


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("book")
    (folder / "01-draft.md").write_text(DRAFT)
    return build(folder / "01-draft.md", book=folder)


def test_a_draft_becomes_a_clean_notebook_run_by_this_interpreter(built):
    notebook = read(built)
    picture, first, second, *_ = code_cells(notebook)
    assert prose(notebook)[:3] == ["# Title", "Some text.", "## Exercises"]
    assert "png = io.BytesIO()" in picture.source
    assert picture.metadata == {"mystnb": {"image": {"alt": "All red."}}}
    assert first.outputs[0].text == sys.executable + "\n"
    assert first.id != second.id
    assert unclean_cells(notebook) == []


def test_a_second_run_changes_no_byte(built):
    before = built.read_bytes()
    assert build(built).read_bytes() == before


def test_a_marker_becomes_questions_and_empty_answer_cells_and_a_tally(built):
    cells = {cell.id: cell for cell in read(built).cells}
    question, answer = cells["question-chance-to-miss"], cells["answer-chance-to-miss"]
    assert question.source.startswith("### 1.1 The other side\n\nA move has accuracy 70%.")
    assert question.source.endswith("</details>\n\n[Solution](D-solutions.ipynb#Solution-1.1)")
    assert (answer.source, answer.outputs) == ("%%answer chance-to-miss\n", [])
    assert cells["tally"].outputs[0].data["text/plain"].startswith("0 of ")
    assert prose(read(built))[-1] == "The end."


def test_a_draft_made_from_a_notebook_has_the_marker_and_builds_the_same_notebook(built, tmp_path):
    draft = to_draft(built, tmp_path)
    assert "<!-- exercises -->" in draft.read_text() and "%%answer" not in draft.read_text()
    assert build(draft, book=tmp_path).read_bytes() == built.read_bytes()


def test_a_preview_has_the_text_and_the_figures(built, tmp_path):
    preview(built, tmp_path)
    transcript = (tmp_path / "01-draft.txt").read_text()
    assert transcript.index("Some text.") < transcript.index("[01-draft-01.png] All red.")
    assert Image.open(tmp_path / "01-draft-01.png").size == (40, 30)
    assert Image.open(tmp_path / "01-draft-sheet.png").getpixel((100, 100)) == (255, 0, 0)


@pytest.mark.parametrize(
    ("source", "error"), [("1 / 0", CellExecutionError), ("1 / (", subprocess.CalledProcessError)]
)
def test_a_failing_draft_writes_nothing(tmp_path, source, error):
    (tmp_path / "01-bad.md").write_text(f"```python\n{source}\n```\n")
    (tmp_path / "01-bad.ipynb").write_text("as it was")
    with pytest.raises(error):
        build(tmp_path / "01-bad.md", book=tmp_path)
    assert (tmp_path / "01-bad.ipynb").read_text() == "as it was"


def test_slide_choices_survive_a_build_and_a_draft(built, tmp_path):
    notebook = read(built)
    cells = {cell.id: cell for cell in notebook.cells}
    chosen = {
        notebook.cells[1].id: {"slide_type": "slide", "show": ['Some … "text".', "---", r"$\pi$"]},
        notebook.cells[2].id: {"slide_type": "fragment"},
        "question-chance-to-miss": {"slide_type": "subslide"},
    }
    for id, cell in cells.items():
        cell.metadata.slideshow = chosen.get(id, {"slide_type": ""})  # as JupyterLab leaves them
    edited = tmp_path / built.name
    nbformat.write(notebook, edited)
    rebuilt = read(build(edited))
    assert {
        c.id: c.metadata.slideshow for c in rebuilt.cells if "slideshow" in c.metadata
    } == chosen
    before = edited.read_bytes()
    assert build(to_draft(edited, tmp_path), book=tmp_path).read_bytes() == before
