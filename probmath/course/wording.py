"""What readers write round an answer, and is no part of it: labels, units and remarks."""

import re
from collections.abc import Collection

from probmath.core.notation.vocabulary import CONSTANTS, FUNCTIONS, GREEK

# Any other word is a unit or a comment. These change the value: "3 million" is not 3.
_NUMBER_WORDS = re.compile(
    r"zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|twenty|thirty"
    r"|forty|fifty|(six|seven|eigh|nine)ty|dozens?|(hundred|thousand|\w+illion)(th)?s?|mill?e?"
    r"|half|halves|(third|quarter|fourth|fifth|sixth|seventh|eighth|ninth|tenth|twelfth)s?"
    r"|\w+(teenth|tieth)s?|grand|recurring|repeating|tau|omega"
)
_OPERATION_WORDS = re.compile(
    r"plus|minus|negative|over|divided|multiplied|squared?|cubed?|twice|doubled?|tripled?|halved"
    r"|inverse|reciprocal|complement|logarithm|\w+root|percent(age)?|cent|against"
)
_HEDGES = re.compile(
    r"not|no|never|isn'?t|or|nor|but|except|unless|than|less|fewer|greater|least|most|under|above"
    r"|below|between|within|wrong|up"
)
_SHORT_WORDS = re.compile(
    r"is|it|of|an|on|in|at|to|be|by|so|we|us|my|me|he|ca|hp|bp|pp|cm|mm|km|kg|hrs?|pts?|dmg|gbp"
    r"|the|per|day|hit|try|use|way|get|got|you|its|ans|and|for|are|win|min|sec"
)
_WORD = r"[A-Za-z]+(?:['’/-][A-Za-z]+)*"
_LAST_WORD = re.compile(rf"(?:(?<=[\d%)!²³])|,? )(?P<small>[aI] )?(?P<word>{_WORD})(?:\^2|²)?$")
_FIRST_WORD = re.compile(rf"(?P<small>[aI] )?(?P<word>{_WORD})(?:[.,]? |[.,]?(?=[~≈]))")
_PRECISION = (
    r"(?:(?:correct |rounded )?to )?(?:\d+|two|three|four) ?"
    r"(?:s\.? ?f|d\.? ?p|sig\w*\.? ?fig\w*|decimals?(?: places?)?)\.?"
)
# In a formula, 2st and 3dp may be products, and so may 2 g.
_NUMBER_ENDINGS = re.compile(
    rf"(?:,? {_PRECISION}| ?\({_PRECISION}\)|(?<=\d)(?:st|nd|rd|th|(?-i: ?(?:[ghs]|ft))))$",
    re.IGNORECASE,
)
_ENDINGS = re.compile(
    r"(?:(?<!\.)\.|[?,;✓€£]|(?<=%)!| or so"
    r"|(?:,|,? for|,? when|,? where) [\w ./]+[<>≤≥][\w ./<>≤≥=]+)$"
)
_NAMES = re.compile("|".join([*GREEK.values(), "lambda", "pi", "e", "x"]))
_REMARK = re.compile(r" \(([A-Za-z .,'’-]+)\)$")
_OPENINGS = re.compile(
    r"^(?:=>|[=≈≃~±∴£€]|\+/?-|[Aa] (?=[\d./]+(?:%| in [\d,]+)?$))|(?<=^[-−])[£€]"
    r"|^[Ww]e (?=get|have|find|obtain)"  # alone, "we" may be w times e
)
_ENCLOSED = re.compile(r"(\*\*|[*`'\"‘“])(.+?)(?:\1|[’”])")
_NAME = r"[^\W\d][\w'′²̂̄ /-]*(?:\^\(?\w\)?)?(?:[(\[{].*[)\]}])?(?:\^2|²)? ?"
_LABEL = re.compile(rf"{_NAME}(?:[=≈≃]|~=?|: )|[A-Za-z]{{3,}}:|[A-Za-z].*? (?:is|equals) ")


def bare(text: str, symbols: Collection[str]) -> str:
    """The mathematics alone. Words are dropped only where they cannot be part of it."""
    letters = set("".join(symbols).lower())
    core = text
    while (shorter := _peeled(core, letters).strip()) and shorter != core:
        core = shorter
    return text if _HEDGES.fullmatch(core.lower()) and not set(core.lower()) <= letters else core


def advice_on_words(text: str) -> str | None:
    for word in re.findall("[a-z']+", text.lower()):
        if _NUMBER_WORDS.fullmatch(word):
            return f'Write "{word}" in figures, as in 3, 3/4 or 3000000.'
        if _OPERATION_WORDS.fullmatch(word) or word == "times":
            return f'Use a sign in place of "{word}": + - * / or ^.'
        if _HEDGES.fullmatch(word) and re.search(r"\d", text):
            hedge = f"at {word}" if word in ("least", "most") else word
            return f'Give one value, without "{hedge}".'
    if re.fullmatch(rf"(?:{_WORD} )*{_WORD}", text) and re.search("[a-z]{4}|n't", text):
        return "Give a number or a formula. If you are stuck, open a hint."
    return None


def _peeled(text: str, letters: set[str]) -> str:
    if enclosed := _ENCLOSED.fullmatch(text):
        return enclosed[2]
    if not letters and (ending := _NUMBER_ENDINGS.search(text)):
        return text[: ending.start()]
    if (shorter := _OPENINGS.sub("", _ENDINGS.sub("", text))) != text:
        return shorter
    if (label := _LABEL.match(text)) and _is_balanced(label[0]):
        rest = text[label.end() :]
        if not all(_is_prose(word, letters) for word in rest.split()):
            return rest
    if remark := _REMARK.search(text):
        words = [word for word in re.findall(_WORD, remark[1]) if word not in ("a", "I")]
        if words and all(_is_prose(word, letters) for word in words):
            return text[: remark.start()]
    first = None if text.lower().startswith("min (") else _FIRST_WORD.match(text)  # not minutes
    for match in (_LAST_WORD.search(text), first):
        if match and _is_prose(match["word"], letters):
            if match["small"] and match["small"][0].lower() in letters:  # as in "2 a turns"
                return text[: match.start("word")] if match.end() == len(text) else text
            return text[: match.start()] + text[match.end() :]
    return text


def _is_balanced(text: str) -> bool:
    return sum(map(text.count, "([{")) == sum(map(text.count, ")]}"))


def _is_prose(typed: str, letters: set[str]) -> bool:
    word = typed.lower()
    parts = re.split("['’/-]", word)
    strangers = [c for c in _NAMES.sub("", "".join(parts)) if c not in letters]
    if not (re.fullmatch(_WORD, word) and strangers):
        return False
    if any(map(_changes_the_value, [word, *parts])):
        return False
    if len(parts) > 1:  # "hits/turn" and "it's", but not "a/b"
        return len(parts[0]) > 1 and _is_prose(parts[0], letters)
    # One stranger among symbols, as in npqa, is more likely a slip than a word.
    is_long = len(word) > 3 and len(strangers) > 1 if letters else len(word) > 2
    is_long = is_long and bool(re.search("[aeiouy]", word))
    return bool(is_long or _SHORT_WORDS.fullmatch(word))


def _changes_the_value(word: str) -> bool:
    is_notation = word in FUNCTIONS or word in CONSTANTS or word in (*GREEK.values(), "lambda")
    patterns = (_NUMBER_WORDS, _OPERATION_WORDS, _HEDGES)
    return (is_notation and word != "min") or any(words.fullmatch(word) for words in patterns)
