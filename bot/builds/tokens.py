"""One row of a build, cut into figures, names and other words."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from bot.builds.names import LONGEST_NAME, key_of, vocabulary

ORDINALS = {"first": 1, "second": 2, "third": 3, "fourth": 4, "fifth": 5, "sixth": 6}
COUNTS = {"one": 1, "two": 2, "double": 2, "three": 3, "triple": 3, "four": 4, "five": 5, "six": 6}
DONE = r"(?:finish(?:e[sd])?|(?:is |are )?(?:done|complete[sd]?|finished|ready)|pops)\b"
CLOCK = r"\d{1,2}:\d\d(?::\d\d)?(?:\.\d+)?(?: ?[ap]m\b)?"
FIGURES = rf"[\s,@~/]*(?:(?:{CLOCK}|[x×] ?\d+|\d+ ?x|\d\d+(?: supply)?)\b[\s,@~/]*){{1,3}}"
BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|\{[^{}]*\}")
COMMENT = re.compile(r"(?://|(?<!\S)#(?!\d|[A-Z/0]+[!?,;\t])|[(\[{])[^\t]*")
PATTERN = re.compile(
    "|".join(
        f"(?P<{name}>{pattern})"
        for name, pattern in {
            "FINISHED": r"@? ?100 ?%|\b(?:when|once|after|as soon as)\b",
            "BANK": r"(?:@ ?~?\d+|\b\d{3}|\bat \d\d+) ?(?:gas|min(?:eral)?s?|vespene)\b",
            "TIME": rf"{CLOCK}|\b\d{{1,2}}(?:m ?|')\d\ds?\b|\b\d{{1,3}} ?s(?:ecs?)?\b",
            "SUPPLY": r"\b\d{1,3} ?/ ?\d\d+|\b\d+ (?:supply(?! *depot)|food|pop)\b|\bsupply:? \d+",
            "COUNT": r"(?:(?<![a-z])x ?|× ?|[*\ufffd])\d+(?![\d:])|\b\d+(?: ?[x×](?!\w| \d)|x)",
            "ORDINAL": r"\b\d+(?:st|nd|rd|th)\b|#\d\b",
            "DONE": rf"\b{DONE}",
            "WORD": r"(?<![a-z\d])\+[123]\b(?! ?x\b)|\+[123]$|[^\W\d_]+(?:['’]s\b)?",
            "NUMBER": r"\d+(?:[.]\d+|-\d\d\b(?![:-]))?(?:ish\b)?",
            "AND": r"[,;](?= )|[&+/>→]|->|=>|\.(?= )",
            "CELL": r"[,;\t:]| [-–—\ufffd=]+ | {2,}",
        }.items()
    ),
    re.I,
)
LEVELS = re.compile(r"(?<![\d:/])\+?([1-3])/\+?([1-3])(?![\d:/])")
QUOTED = re.compile(r'"([^"]*)"')


class Sort(Enum):
    FINISHED = auto()  # "@100%", "when".
    DONE = auto()  # "is done".
    BANK = auto()  # "@100 gas".
    TIME = auto()
    SUPPLY = auto()
    COUNT = auto()
    ORDINAL = auto()
    NUMBER = auto()  # A supply or a count.
    NAME = auto()
    WORD = auto()
    AND = auto()  # Between things.
    CELL = auto()  # Between columns, of which the last may be a comment.


class Token(NamedTuple):
    sort: Sort
    text: str

    @property
    def number(self) -> int:
        word = self.text.lower()
        return (ORDINALS | COUNTS).get(word) or int(re.findall(r"\d+", word)[0][:9])


def tokens_of(row: str) -> list[Token]:
    """Comments in brackets are left out, unless they are figures: "(x2)", "(0:18)"."""
    row = QUOTED.sub(lambda cell: re.sub(r"[,;] *", ", ", cell[1]), row)
    for _ in range(2):  # A comment may hold another.
        row = BRACKETS.sub(lambda found: _if_figures(found[0][1:-1]), row)
    found = PATTERN.finditer(LEVELS.sub(r"+\1 attack, +\2 armor", COMMENT.sub("", row)))
    return list(_with_names([Token(Sort[each.lastgroup or ""], each[0]) for each in found]))


def _if_figures(text: str) -> str:
    return f" {text.replace(',', ' ')} " if re.fullmatch(FIGURES, text, re.I) else " "


def _with_names(tokens: list[Token]) -> Iterator[Token]:
    """The longest name wins: "roach speed" is no Roach."""
    index = 0
    while index < len(tokens):
        token, (name, length) = tokens[index], _name_at(tokens[index : index + LONGEST_NAME])
        word = token.text.lower()
        if name:
            yield Token(Sort.NAME, name)
        elif word in ("and", "then", "into", "plus"):
            yield Token(Sort.AND, word)
        elif word in ORDINALS or word in COUNTS:
            yield Token(Sort.ORDINAL if word in ORDINALS else Sort.COUNT, word)
        else:
            yield token
        index += length or 1


def _name_at(tokens: list[Token]) -> tuple[str, int]:
    words, longest = list[str](), ("", 0)
    for length, token in enumerate(tokens, 1):
        if token.sort is Sort.WORD or (words and token.sort is Sort.NUMBER):
            words.append(token.text)
            if key_of(name := " ".join(words)) in vocabulary():
                longest = name, length
        elif not words or token.text.strip(" "):
            break
    return longest
