"""What a reader does in JupyterLab, for tests to do too."""

import itertools
from dataclasses import dataclass, field
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell, new_notebook

from tools.book import tidy

PATIENCE_SECONDS = 120
PANEL = "window.jupyterapp?.shell.currentWidget"


@dataclass
class Lab:
    context: object
    url: str
    token: str
    book: Path
    numbers: itertools.count = field(default_factory=itertools.count)

    def open(self, name):
        """A new tab with only this notebook in it, once its kernel is ready."""
        page = self.context.new_page()
        workspace = f"{self.url}/lab/workspaces/test-{next(self.numbers)}"
        page.goto(f"{workspace}/tree/{name}?token={self.token}")
        page.wait_for_function(f"{PANEL}?.sessionContext?.kernelDisplayStatus === 'idle'")
        page.locator("#jupyterlab-splash").wait_for(state="detached")
        return page

    def open_new(self, *sources):
        """Open a notebook made of these code cells."""
        notebook = new_notebook(cells=[new_code_cell(source) for source in sources])
        tidy(notebook)
        name = f"new-{next(self.numbers)}.ipynb"
        nbformat.write(notebook, self.book / name)
        return self.open(name)


def run_all(page):
    """Run every cell, wait for the last to finish, and fail if one complained."""
    # Returning the promise would wait for it too, but with no time limit.
    page.evaluate("""() => {
        window.ranAll = false;
        jupyterapp.commands.execute("notebook:run-all-cells").then(() => window.ranAll = true);
    }""")
    page.wait_for_function("window.ranAll")
    errors = page.locator("[data-mime-type='application/vnd.jupyter.stderr']")
    assert errors.all_text_contents() == []


def outputs(page):
    return page.locator(".jp-Notebook .jp-OutputArea-output")
