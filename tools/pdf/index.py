"""The index: each term that a chapter sets in bold, as index.txt files it."""

import re
from itertools import groupby
from pathlib import Path

from probmath.course.manifest import Page
from probmath.course.paper.prose import Prose
from probmath.course.paper.source import Code, call

_LONGEST_TERM = 6


class Index:
    def __init__(self) -> None:
        text = Path(__file__).with_name("index.txt").read_text(encoding="utf-8")
        lines = (line.partition("=") for line in text.splitlines() if line and line[0] != "#")
        self.filing = {bold.strip(): _entries(entries) for bold, _, entries in lines}
        self.unused = set(self.filing)
        self.entries: set[str] = set()

    def note(self, page: Page, bold: str) -> list[Code]:
        """Marks that put this place under each of the term's entries."""
        if not (page.number or page.label == "E") or re.fullmatch(r"\w\)", bold):
            return []
        term = re.sub(r"^(The|A|An) |\.$", "", bold.replace("’", "'"))
        listed = next((key for key in (f"{page.label}: {term}", term) if key in self.filing), "")
        self.unused.discard(listed)
        entries = self.filing[listed] if listed else _usual_entries(term, bold)
        self.entries.update(entries)
        return [call("indexed", entry) for entry in entries]

    def code(self) -> Code:
        """For each letter, its entries in order: a key, a heading, and whether it is a subentry."""
        headings = {entry.partition("!")[0] for entry in self.entries}
        ordered = sorted(self.entries | headings, key=_order)
        letters = [
            [(entry, Prose().phrase(entry.rpartition("!")[2]), "!" in entry) for entry in entries]
            for _, entries in groupby(ordered, key=lambda entry: _order(entry)[0][0])
        ]
        return call("index-of-terms", letters)


def _entries(text: str) -> list[str]:
    return [entry.strip() for entry in text.split(";") if entry.strip()]


def _usual_entries(term: str, bold: str) -> list[str]:
    if len(term.split()) > _LONGEST_TERM:  # a sentence, bold for emphasis
        return []
    opens_a_sentence = bold.endswith(".") and bold.startswith(term)
    is_name = re.match(r"\w+'s? ", term)
    entry = term[0].lower() + term[1:] if opens_a_sentence and not is_name else term
    kind = re.fullmatch(r"(.+) (distribution|inequality)", entry)
    return [entry, f"{kind[2]}!{kind[1]}"] if kind else [entry]


def _order(entry: str) -> list[str]:
    """Word by word, and a subentry by its first word that matters."""
    heading, _, under = entry.casefold().partition("!")
    under = re.sub(r"^(of|for|in|by|to|and|from) ((an?|the) )?", "", under)
    return [re.sub(r"[^a-z0-9 ]", "", part.replace("-", " ")) for part in (heading, under, entry)]
