"""What a reader does in JupyterLab, for tests to do too."""

import itertools
import os
from dataclasses import dataclass, field
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell, new_notebook

from tools.book import tidy

# On a busy machine, JupyterLab takes minutes to typeset appendix D.
PATIENCE_SECONDS = int(os.environ.get("PATIENCE_SECONDS", 300))
PANEL = "window.jupyterapp?.shell.currentWidget"
IDLE = f"{PANEL}?.sessionContext?.kernelDisplayStatus === 'idle'"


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
        page.wait_for_function(IDLE)
        page.locator("#jupyterlab-splash").wait_for(state="detached")
        return page

    def open_new(self, *sources):
        """Open a notebook made of these cells. Text is a code cell."""
        cells = [new_code_cell(cell) if isinstance(cell, str) else cell for cell in sources]
        notebook = new_notebook(cells=cells)
        tidy(notebook)
        name = f"new-{next(self.numbers)}.ipynb"
        nbformat.write(notebook, self.book / name)
        return self.open(name)


def start(page, script):
    """Set a promise going. Returning it would wait for it, but with no time limit."""
    page.evaluate(f"() => {{ window.done = false; {script}.finally(() => window.done = true) }}")


def finish(page, script):
    start(page, script)
    page.wait_for_function("window.done")


def command(name):
    return f"jupyterapp.commands.execute('{name}')"


def run_all(page):
    """Run every cell, wait for the last to finish, and fail if one complained."""
    finish(page, command("notebook:run-all-cells"))
    assert not complaints(page), complaints(page)


def save(page):
    finish(page, f"{PANEL}.context.save()")


def restart(page):
    finish(page, f"{PANEL}.sessionContext.restartKernel()")
    page.wait_for_function(IDLE)


def leave(page):
    """End the kernel and close the tab, as at the end of a day."""
    finish(page, f"{PANEL}.sessionContext.shutdown()")
    page.close()


def outputs(page):
    return page.locator(".jp-Notebook .jp-OutputArea-output:visible")


def complaints(page):
    """Every traceback, warning, broken widget and faulty formula that the page shows."""
    faults = page.locator(
        "[data-mime-type='application/vnd.jupyter.stderr'], .jupyter-widgets-error-widget, "
        # MathJax shows a command that it does not know in red, and does not call that an error.
        ".jupyter-widgets-disconnected:visible, merror, mtext[mathcolor=red]"
    )
    return faults.or_(page.get_by_text("Error displaying widget")).all_text_contents()
