"""What of a Markdown cell goes on a slide: by the general rule, or by the cell's own list."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from probmath import InputError

NEW_SLIDE = "---"
_PARSER = MarkdownIt("commonmark").enable("table").use(dollarmath_plugin)
_SET_OFF = {"blockquote", "bullet_list", "ordered_list", "table", "math_block", "fence", "picture"}


class Block(NamedTuple):
    """A heading, paragraph, quote, list and so on. `kind` is markdown-it's name for it."""

    kind: str
    text: str


class Passage(NamedTuple):
    """Some or all of the block at `place`."""

    place: int
    text: str
    opens_slide: bool = False


def blocks_of(source: str) -> list[Block]:
    text = re.sub(r"(?s)<!--.*?-->", "", source)
    lines, blocks = text.split("\n"), []
    for token in _PARSER.parse(text):
        if token.level == 0 and token.map:
            own = "\n".join(lines[slice(*token.map)]).strip()
            is_picture = own.startswith(("![", "<img"))
            blocks.append(Block("picture" if is_picture else token.type.removesuffix("_open"), own))
    return blocks


def by_rule(blocks: Sequence[Block]) -> list[Passage]:
    """What is set off from the prose. Failing that, the paragraph that leads into the next cell."""
    places = [at for at, block in enumerate(blocks) if block.kind in _SET_OFF]
    paragraphs = [at for at, block in enumerate(blocks) if block.kind == "paragraph"]
    under_heading = [at for at in paragraphs if at and blocks[at - 1].kind == "heading"]
    return [Passage(at, blocks[at].text) for at in places or (under_heading or paragraphs)[-1:]]


def of_question(blocks: Sequence[Block]) -> list[Passage]:
    """An exercise, up to its hints."""
    passages = []
    for at, block in enumerate(blocks):
        if block.text.startswith(("<details", "[Solution]")):
            break
        if block.kind != "heading":
            passages.append(Passage(at, block.text))
    return passages


def by_list(blocks: Sequence[Block], show: object) -> list[Passage]:
    """Each entry is "opening words", for all the rest of their block, or "opening … closing"."""
    entries = [show] if isinstance(show, str) else show
    if not isinstance(entries, list) or not all(isinstance(entry, str) for entry in entries):
        raise InputError('its "show" is not a list of texts')
    return [
        _found(blocks, entry)._replace(opens_slide=before == NEW_SLIDE)
        for before, entry in zip(["", *entries], entries, strict=False)
        if entry != NEW_SLIDE
    ]


def _found(blocks: Sequence[Block], entry: str) -> Passage:
    ends = re.split(r"\s(?:…|\.\.\.)\s", entry.strip(), maxsplit=1)
    opening, *closing = (r"\s+".join(map(re.escape, end.split())) for end in ends)
    pattern = re.compile(opening + (f".*?{closing[0]}" if closing else ".*"), re.DOTALL)
    for at, block in enumerate(blocks):
        if block.kind != "heading" and (match := pattern.search(block.text)):
            is_whole = not re.search(
                r"[^\s>*-]", block.text[: match.start()] + block.text[match.end() :]
            )
            return Passage(at, block.text if is_whole else match[0])
    raise InputError(f'it does not have the words "{entry}"')
