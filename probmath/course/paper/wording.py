"""The book's advice on typing an answer, for a reader who holds a pen."""

import re

_REST_OF_SENTENCE = r"(?:`[^`]*`|\$[^$]*\$|[^.`$])*\."
_ON_SPELLING = r"In an answer, type|You (?:may|can) type (?=[^.]*`)|Type \$[^$]*\$ as (?=`)"
_FOR_PAPER = {
    rf" ?(?:{_ON_SPELLING}){_REST_OF_SENTENCE}": "",
    r"\bType (?=`|(?:the|its) \w+ as )": "Write ",
    r"Run this in a spare cell": "Run this in Python",
}


def for_paper(markdown: str) -> str:
    for pattern, replacement in _FOR_PAPER.items():
        markdown = re.sub(pattern, replacement, markdown)
    return markdown
