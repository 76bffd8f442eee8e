"""Holds a model's wording to the figures of its cue."""

import re

from actors.commentary.cues import Cue

CARDINALS = (
    "two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
ORDINALS = "second third fourth fifth sixth seventh eighth ninth tenth"
ROUND_NUMBERS = "twenty thirty forty fifty sixty seventy eighty ninety hundred thousand dozen"
# "One" and "first" are left out, as they seldom count anything.
WORDS = {word: str(number) for number, word in enumerate(CARDINALS.split(), 2)} | {
    word: word for word in (*ORDINALS.split(), *ROUND_NUMBERS.split())
}
FIGURE = re.compile(rf"\d+(?:[,.:]\d+)*(?:%|k\b)?|\b(?:{'|'.join(WORDS)})(?=s?\b)")


def unheld_figures(text: str, cue: Cue) -> set[str]:
    """The figures in `text`, in digits or in words, that the cue does not give."""
    names = sorted((str(cue.slots[each]) for each in ("home", "away")), key=len, reverse=True)
    held = " ".join(map(str, cue.slots.values()))
    return _figures(text, names) - _figures(held, names)


def _figures(text: str, names: list[str]) -> set[str]:
    for name in names:
        text = re.sub(rf"(?<!\w){re.escape(name)}(?!\w)", " ", text)
    return {WORDS.get(each, each).replace(",", "") for each in FIGURE.findall(text.lower())}
