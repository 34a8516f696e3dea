"""Markdown, with mathematics between dollar signs, as Typst."""

import re
from collections.abc import Iterable

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode as Node

from probmath.core.exact.errors import InputError
from probmath.course.paper.displays import display
from probmath.course.paper.mathematics import inline
from probmath.course.paper.source import Code, call, joined

_MARKDOWN = MarkdownIt("commonmark", {"html": False, "typographer": True})
_MARKDOWN.enable(["table", "smartquotes", "strikethrough"])

# As in Jupyter, mathematics is set aside before the Markdown is read. A dollar sign is money unless
# it pairs with one that is spaced as it is, and that no digit follows.
_BETWEEN = r"(?:\\.|(?!\n\n)[^$\\])+?"
_ASIDE = re.compile(
    r"(?P<kept>(?P<ticks>`+).+?(?P=ticks)|\\.)|<!--.*?-->|</?span>|(?P<break><br ?/?>)"
    r"|\$\$(?P<display>.+?)\$\$"
    rf"|\$(?P<tight>(?!\s){_BETWEEN}(?<!\s))\$(?!\d)|(?<!\d)\$(?P<loose> {_BETWEEN} )\$(?!\d)"
    r"|\$(?P<begun>\\[a-z]"
    rf"{_BETWEEN})\$|(?P<reserved>[\ue000\ue001])",
    re.DOTALL,
)
_PLACE = re.compile("\ue000(\\d+)\ue001")
_LONGEST_WORD = 30
_WRAPPERS = {"em": "emph", "s": "strike", "paragraph": "paragraph", "blockquote": "statement"}


class Prose:
    """A book overrides `heading`, `link` and `strong`, to number, refer and index."""

    def __init__(self) -> None:
        self._aside: list[re.Match[str]] = []

    def blocks(self, markdown: str) -> Code:
        return self.content(self._parse(markdown))

    def phrase(self, markdown: str) -> Code:
        """Markdown that runs on from what is before it."""
        nodes = self._parse(markdown)
        if nodes and nodes[0].type == "paragraph":
            ending = [Code("parbreak()")] if nodes[1:] else []
            return joined([self.content(nodes[0].children), *ending, self.content(nodes[1:])])
        return self.content(nodes)

    def content(self, nodes: Iterable[Node]) -> Code:
        return joined(map(self._node, nodes))

    def written(self, node: Node) -> str:
        """Its text, with any mathematics as it was typed."""
        return self._restored("".join(n.content for n in node.walk() if not n.children))

    def heading(self, node: Node) -> Code:
        return call("lead-in", self.content(node.children))

    def link(self, node: Node) -> Code:
        return call("web-link", str(node.attrs["href"]), self.content(node.children))

    def strong(self, node: Node) -> Code:
        return call("strong", self.content(node.children))

    def _parse(self, markdown: str) -> list[Node]:
        return Node(_MARKDOWN.parse(_ASIDE.sub(self._set_aside, markdown))).children

    def _set_aside(self, found: re.Match[str]) -> str:
        if found.lastgroup in ("kept", None):
            return found["kept"] or ""
        self._aside.append(found)
        return f"\ue000{len(self._aside) - 1}\ue001"

    def _restored(self, text: str) -> str:
        return _PLACE.sub(lambda place: self._aside[int(place[1])][0], text)

    def _brought_back(self, place: str) -> str:
        found = self._aside[int(place)]
        if found.lastgroup == "break":
            return Code("linebreak()")
        if found.lastgroup == "reserved":
            return found[0]
        line = found.string[: found.start()].rpartition("\n")[2]
        latex = found[found.lastgroup or 0]
        latex = latex.replace("\n>", "\n") if line.startswith(">") else latex
        is_shown = found["display"] or latex.startswith(r"\begin{array}")
        return display(latex) if is_shown else inline(latex)

    def _node(self, node: Node) -> str:
        match node.type:
            case "text":
                parts = enumerate(_PLACE.split(node.content))
                return joined(self._brought_back(p) if i % 2 else breakable(p) for i, p in parts)
            case "softbreak":
                return " "
            case "hardbreak":
                return Code("linebreak()")
            case "inline" | "list_item" | "th" | "td":
                return self.content(node.children)
            case "code_inline":
                return call("raw", breakable(self._restored(node.content)))
            case "fence" | "code_block":
                return listing(self._restored(node.content), node.info.strip() == "python")
            case "bullet_list":
                return call("list", *map(self._node, node.children))
            case "ordered_list":
                return call(
                    "enum", *map(self._node, node.children), start=node.attrs.get("start", 1)
                )
            case "table":
                rows = [row.children for part in node.children for row in part.children]
                sides = [
                    str(cell.attrs.get("style", ":left")).partition(":")[2] for cell in rows[0]
                ]
                return call("tabular", sides, [list(map(self._node, row)) for row in rows])
            case "hr":
                return Code("line(length:100%,stroke:0.4pt)")
            case "heading":
                return self.heading(node)
            case "link":
                return self.link(node)
            case "strong":
                return self.strong(node)
            case kind if kind in _WRAPPERS:
                return call(_WRAPPERS[kind], self.content(node.children))
        raise InputError(f"I cannot print its {node.type}.")


def listing(code: str, is_python: bool) -> Code:
    return call("listing", breakable(code.rstrip()), "python" if is_python else None)


def breakable(text: str) -> str:
    """With an unseen place to break in any word that might not fit a line."""
    return re.sub(rf"\S{{{_LONGEST_WORD}}}(?=\S)", "\\g<0>\u200b", text)
