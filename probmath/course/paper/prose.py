"""Markdown, with mathematics between dollar signs, as Typst."""

import re
from collections.abc import Iterable, Iterator

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode as Node

from probmath.core.exact.errors import InputError
from probmath.course.paper.displays import display
from probmath.course.paper.mathematics import LARGE, displayed, inline
from probmath.course.paper.source import Code, call, joined

_MARKDOWN = MarkdownIt("commonmark", {"html": False, "typographer": True})
_MARKDOWN.enable(["table", "smartquotes", "strikethrough"])

# As in Jupyter, mathematics is set aside before the Markdown is read. A dollar sign is money unless
# it pairs with one that is spaced as it is, and that no digit follows.
_BETWEEN = r"(?:\\.|(?!\n\n)[^$\\])+?"
_ASIDE = re.compile(
    r"(?P<bare>\\begin\{(?P<name>[a-z]+\*?)\}.+?\\end\{(?P=name)\})"
    r"|(?P<kept>(?P<ticks>`+).+?(?P=ticks)|\\.)|<!--.*?-->|</?span>|(?P<break><br ?/?>)"
    r"|\$\$(?P<display>.+?)\$\$"
    rf"|\$(?P<tight>(?!\s){_BETWEEN}(?<!\s))\$(?!\d)|(?<!\d)\$(?P<loose> {_BETWEEN} )\$(?!\d)"
    r"|\$(?P<begun>\\[a-z]"
    rf"{_BETWEEN})\$|(?P<reserved>[\ue000\ue001])",
    re.DOTALL,
)
_PLACE = re.compile("\ue000(\\d+)\ue001")
_LONGEST_WORD = 30
_WRAPPERS = {"em": "emph", "s": "strike", "blockquote": "statement"}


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
        """Paper cannot be clicked, so the address follows the words."""
        address, words = str(node.attrs["href"]), self.content(node.children)
        if node.markup == "autolink":
            return words
        return call("web-link", address, breakable(address.replace("/", "/\u200b")), words)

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
        return display(_latex(found)) if _is_displayed(found) else inline(_latex(found))

    def _lone_formula(self, node: Node) -> re.Match[str] | None:
        """The formula that is all of a paragraph or of a table's cell."""
        place = _PLACE.fullmatch(node.children[0].content) if node.children else None
        found = self._aside[int(place[1])] if place else None
        return found if found and found[0].startswith("$") else None

    def _is_display(self, node: Node) -> bool:
        found = self._lone_formula(node) if node.type == "paragraph" else None
        return bool(found and _is_displayed(found))

    def _table(self, rows: list[list[Node]]) -> Code:
        """A formula with a cell to itself is set large. No column is narrower than a piece."""
        sides = [str(cell.attrs.get("style", ":left")).partition(":")[2] for cell in rows[0]]
        pieces: list[list[Code]] = [[] for _ in sides]
        cells: list[list[str]] = [[] for _ in rows]
        for row, made in zip(rows, cells, strict=True):
            for cell, column in zip(row, pieces, strict=True):
                found = self._lone_formula(cell)
                made.append(inline(LARGE + _latex(found)) if found else self._node(cell))
                column += [call("whole", [p]) for p in displayed(_latex(found))] if found else []
        for column, in_column in zip(pieces, zip(*rows, strict=True), strict=True):
            column += _longest_words(in_column)
        return call("tabular", sides, cells, pieces=pieces)

    def _node(self, node: Node) -> str:
        match node.type:
            case "text":
                parts = enumerate(_PLACE.split(re.sub(" +", " ", node.content)))
                return joined(self._brought_back(p) if i % 2 else breakable(p) for i, p in parts)
            case "softbreak":
                return Code("[ ]")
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
                return self._table(
                    [row.children for part in node.children for row in part.children]
                )
            case "paragraph":
                is_lead_in = node.next_sibling and self._is_display(node.next_sibling)
                return call("paragraph", self.content(node.children), sticky=bool(is_lead_in))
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


def _longest_words(cells: Iterable[Node]) -> Iterator[Code]:
    nodes = [node for cell in cells for node in cell.walk()]
    for kind, face in {"text": "strong", "code_inline": "raw"}.items():
        text = " ".join(breakable(_PLACE.sub(" ", n.content)) for n in nodes if n.type == kind)
        yield call(face, max(re.split("[ \u200b]", text), key=len))


def _latex(found: re.Match[str]) -> str:
    """Without the marks of any quotation that it stands in."""
    latex, line = found[found.lastgroup or 0], found.string[: found.start()].rpartition("\n")[2]
    return latex.replace("\n>", "\n") if line.startswith(">") else latex


def _is_displayed(found: re.Match[str]) -> bool:
    return found[0].startswith(("$$", r"$\begin{array}", r"\begin"))


def listing(code: str, is_python: bool) -> Code:
    return call("listing", breakable(code.rstrip()), "python" if is_python else None)


def breakable(text: str) -> str:
    """With an unseen place to break in any word that might not fit a line."""
    return re.sub(rf"[^\s\u200b]{{{_LONGEST_WORD}}}(?=\S)", "\\g<0>\u200b", text)
