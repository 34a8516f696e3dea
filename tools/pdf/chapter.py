"""A chapter's prose, whose headings can be referred to and whose bold terms are indexed."""

import re
from urllib.parse import unquote

from markdown_it.tree import SyntaxTreeNode as Node

from probmath.course.manifest import Page
from probmath.course.paper.prose import Prose
from probmath.course.paper.source import Code, call, joined
from tools.pdf.index import Index


class ChapterProse(Prose):
    def __init__(self, page: Page, index: Index) -> None:
        super().__init__()
        self.page, self.index = page, index
        self._anchors: set[str] = set()

    def heading(self, node: Node) -> Code:
        if node.tag == "h1":  # The manifest has the title.
            return joined([])
        anchor = self.written(node).replace(" ", "-")
        name = None if anchor in self._anchors else place(self.page.file, anchor)
        self._anchors.add(anchor)
        topic = self.phrase(re.sub(r"^(\d+)\.", r"\1\\.", self.written(node).partition(": ")[0]))
        return call("section", int(node.tag[1]), name, topic, self.content(node.children))

    def link(self, node: Node) -> Code:
        address, body = unquote(str(node.attrs["href"])), self.content(node.children)
        if "://" in address:
            return super().link(node)
        file, _, anchor = address.partition("#")
        if not anchor or file.startswith(("00-", "C-")):  # Not all their sections are printed.
            return call("refer-to-chapter", file, body)
        return call("refer", place(file or self.page.file, anchor), body)

    def strong(self, node: Node) -> Code:
        marks = self.index.note(self.page, self.written(node))
        return joined([*marks, super().strong(node)])


def place(file: str, anchor: str) -> str:
    """The same whether its quotes are straight or curly."""
    return f"{file}#" + re.sub("['\"‘’“”]", "", anchor)
