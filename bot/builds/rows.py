"""What one row of a build asks for."""

from dataclasses import dataclass, field
from itertools import groupby

from bot.builds.tokens import Sort, Token

FILLERS = """
    a an the your another more extra additional build make start begin get add take train morph
    research upgrade warp in drop put down place queue go for proxy fast early safety constant
    continuous nonstop non stop produce producing production of at around about by also optional
    chrono chronoed chronoboost boost boosted sets set pair pairs x asap s tech do
""".split()  # noqa: SIM905 (a list would take a line for each word)
# These begin an instruction in which nothing is made.
ACTIONS = """
    scout scouting send pull rally swap switch lift land attack move push transfer saturate cut
    inject mule mules scan spread tumor creep harass cancel return resume pause hold defend check
    look watch keep stop put drop chrono chronoboost benchmark note if vs versus against
""".split()  # noqa: SIM905
FIGURES = (Sort.TIME, Sort.SUPPLY, Sort.NUMBER, Sort.COUNT, Sort.BANK)


@dataclass
class Item:
    """One thing in a row. `before` and `behind` are bare numbers: a supply, or a count."""

    name: str = ""
    time: str | None = None
    supply: int | None = None
    count: int | None = None
    ordinal: int | None = None
    before: list[int] = field(default_factory=list)
    behind: list[int] = field(default_factory=list)
    adjoins: bool = False  # Whether the last of `before` is right in front of the name.
    pairs: bool = False
    follows_a_name: bool = False
    in_comment: bool = False  # In a later column, where it may only say the same again.
    remark: list[str] = field(default_factory=list)  # The words that follow its name.


@dataclass
class Reading:
    items: list[Item] = field(default_factory=list)
    bank: str = ""  # "100 gas".
    after: str = ""  # The name of what must be finished.
    strange: list[str] = field(default_factory=list)  # Phrases that name nothing.
    asides: list[str] = field(default_factory=list)
    is_instruction: bool = False
    has_figures: bool = False


def read_row(tokens: list[Token]) -> Reading:
    reading = Reading(has_figures=any(token.sort in FIGURES for token in tokens))
    tokens = _without_cues(tokens, reading)
    item = Item()
    for cell in _split(tokens, Sort.CELL):
        is_last_word = bool(reading.items) or reading.is_instruction
        words = [token.text for token in cell if token.sort is Sort.WORD]
        if is_last_word and any(word.lower() not in ("supply", "at") for word in words):
            if len(cell) <= 2:  # So short a comment may be a name with a slip in it.
                reading.asides.append(" ".join(token.text for token in cell))
            continue
        for clause in _split(cell, Sort.AND):
            item = _read_clause(clause, item, reading, is_comment=is_last_word)
        item.adjoins = False
    _share_figures(reading.items, item)
    return reading


def _split(tokens: list[Token], at: Sort) -> list[list[Token]]:
    return [list(run) for cut, run in groupby(tokens, lambda token: token.sort is at) if not cut]


def _without_cues(tokens: list[Token], reading: Reading) -> list[Token]:
    """A cue says when: "@100 gas", "@100% Barracks", "when the Pool is done"."""
    rest, waiting = list[Token](), False
    for token in tokens:
        if token.sort is Sort.BANK:
            reading.bank = token.text.lower().removeprefix("at").lstrip("@~ ")
        elif token.sort is Sort.FINISHED:
            waiting = True
        elif token.sort is Sort.DONE:
            named = [each for each in rest if each.sort is Sort.NAME]
            if not reading.after and named == rest[-1:] != []:  # "Pool done: Queen".
                reading.after = rest.pop().text
        elif waiting and token.sort in (Sort.NAME, Sort.WORD, Sort.ORDINAL):
            if token.sort is Sort.NAME:
                reading.after, waiting = reading.after or token.text, False
        else:
            waiting = False
            rest.append(token)
    return rest


def _read_clause(clause: list[Token], item: Item, reading: Reading, *, is_comment: bool) -> Item:
    """`item` has the figures that came before. Returns those that are left over."""
    named: Item | None = None
    for index, token in enumerate(clause):
        ahead, word = clause[index + 1 :], token.text.lower()
        names_ahead = any(each.sort is Sort.NAME for each in ahead)
        if token.sort is Sort.NAME:
            item.name, item.in_comment = token.text, is_comment
            item.follows_a_name = index > 0 and clause[index - 1].sort is Sort.NAME
            reading.items.append(named := item)
            item = Item()
        elif token.sort is not Sort.WORD:
            leads_on = names_ahead and not (token.sort is Sort.COUNT and word[0] in "x×*\ufffd")
            _note(token, named if named and not leads_on else item)
        elif named and not (word == "at" and ahead and ahead[0].sort in FIGURES):
            named.remark = [each.text for each in clause[index:] if each.sort is not Sort.AND]
            for figure in (each for each in ahead if each.sort in (Sort.TIME, Sort.SUPPLY)):
                _note(figure, named)
            break
        elif _is_instruction(word, ahead):
            reading.is_instruction = True
            break
        elif word in FILLERS:
            item.pairs |= word.startswith(("set", "pair"))
            item.adjoins &= word in ("more", "extra") or item.pairs
        else:
            words = (each.text for each in clause[index:] if each.sort in (Sort.WORD, Sort.NAME))
            reading.strange.append(" ".join(words))
            break
    return item


def _is_instruction(word: str, ahead: list[Token]) -> bool:
    """To put down a Forge or drop a Pylon is a step, and to put three on gas is not."""
    then = ahead[0].text.lower() if ahead else ""
    if word in ("put", "drop") and then in ("down", "a", "an"):
        return False
    return word in ACTIONS


def _note(token: Token, item: Item) -> None:
    match token.sort:
        case Sort.TIME:
            item.time = item.time or token.text
        case Sort.SUPPLY if item.supply is None:
            item.supply = token.number
        case Sort.COUNT:
            item.count = token.number
        case Sort.ORDINAL:
            item.ordinal = token.number
        case Sort.NUMBER:
            (item.behind if item.name else item.before).append(token.number)
    item.adjoins = token.sort is Sort.NUMBER if not item.name else item.adjoins


def _share_figures(items: list[Item], left_over: Item) -> None:
    """Figures at the end of a row, as in "Reaper, Orbital - 19 - 1:28", are for all of it."""
    if not items:
        return
    first, last = items[0], items[-1]
    last.count = last.count if left_over.count is None else left_over.count
    last.ordinal = last.ordinal or left_over.ordinal
    if not any(item.time for item in items[:-1]):
        first.time = last.time or left_over.time
    if first.supply is None and not first.before:
        first.supply = last.supply if left_over.supply is None else left_over.supply
        first.behind += left_over.before
    else:
        last.behind += left_over.before
