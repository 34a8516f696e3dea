"""The HTML of what goes on a slide. It refers to no other file."""

import base64
import mimetypes
import re
from collections.abc import Iterable
from html import escape, unescape
from pathlib import Path
from urllib.parse import unquote

from nbformat import NotebookNode

from probmath import InputError
from probmath.live.html import from_latex, from_markdown

_PICTURES = ("image/png", "image/jpeg", "image/svg+xml")
_RICH = {"text/latex": from_latex, "text/markdown": from_markdown, "text/html": str}
_LINK_IN_THE_BOOK = re.compile(r'<a href="(?!https?:)[^>]*>(.*?)</a>', re.DOTALL)
_PICTURE_SOURCE = re.compile(r'(<img[^>]* src=")(?!data:|https?:)([^"]*)')


def prose(markdown: str) -> str:
    return _LINK_IN_THE_BOOK.sub(r"\1", from_markdown(markdown))


def with_pictures(html: str, cell: NotebookNode, folder: Path) -> str:
    """With each attachment, and each picture from beside the notebook, put into the page."""

    def embedded(match: re.Match[str]) -> str:
        name = unquote(unescape(match[2]))
        if attached := cell.get("attachments", {}).get(name.removeprefix("attachment:")):
            return match[1] + _address(*next(iter(attached.items())))
        if not (folder / name).is_file():
            raise InputError(f"its picture {name} is missing")
        data = base64.b64encode((folder / name).read_bytes()).decode()
        return f"{match[1]}data:{mimetypes.guess_type(name)[0]};base64,{data}"

    return _PICTURE_SOURCE.sub(embedded, html)


def results(cell: NotebookNode) -> list[str]:
    """Its pictures; or else its formulas and tables; or else its code, with what that printed."""
    outputs = [output for output in cell.get("outputs", []) if "data" in output]
    pictures = [_picture(output, kind) for output in outputs if (kind := _first(output, _PICTURES))]
    rich = [_RICH[kind](output.data[kind]) for output in outputs if (kind := _first(output, _RICH))]
    return pictures or rich or _listing(cell)


def _listing(cell: NotebookNode) -> list[str]:
    code = "" if "hide-input" in cell.metadata.get("tags", []) else cell.source
    texts = (
        output.get("text") or output.get("data", {}).get("text/plain", "")
        for output in cell.get("outputs", [])
    )
    parts = {"code": code.strip("\n"), "printed": "".join(texts).strip("\n")}
    return [f'<pre class="{kind}">{escape(text)}</pre>' for kind, text in parts.items() if text]


def _first(output: NotebookNode, kinds: Iterable[str]) -> str | None:
    return next((kind for kind in kinds if kind in output.data), None)


def _picture(output: NotebookNode, kind: str) -> str:
    about, data = output.get("metadata", {}).get(kind, {}), output.data[kind]
    if kind == "image/svg+xml":  # the one kind that a notebook stores as text
        data = base64.b64encode(data.encode()).decode()
    width = f' width="{about["width"]}"' if "width" in about else ""
    return f'<img src="{_address(kind, data)}" alt="{escape(about.get("alt", ""))}"{width}>'


def _address(kind: str, data: str) -> str:
    return f"data:{kind};base64,{''.join(data.split())}"
