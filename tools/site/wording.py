"""Words that are true only in JupyterLab give way to the site's own.

A notebook marks them so, and JupyterLab shows neither comment:

    <!-- notebook -->Press Shift + Enter.<!-- site: Press Check. -->
"""

import re
from collections.abc import Sequence

from nbformat import NotebookNode

_PASSAGE = re.compile(r"<!-- notebook -->.*?<!-- site:\s*(.*?)\s*-->", re.DOTALL)
# The theme has its own row of these links.
_NEIGHBOURS = re.compile(r"(?:^---\n\n)?^(?:Previous|Next): \[.*\Z", re.MULTILINE)


def for_the_site(cells: Sequence[NotebookNode]) -> list[NotebookNode]:
    for cell in cells:
        if cell.cell_type == "markdown":
            cell.source = _PASSAGE.sub(r"\1", cell.source)
    cells[-1].source = _NEIGHBOURS.sub("", cells[-1].source)
    return [cell for cell in cells if cell.source.strip()]
