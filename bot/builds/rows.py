"""What one row of a build asks for."""

from dataclasses import dataclass, field
from itertools import groupby

from bot.builds.tokens import Sort, Token

LEAST_SUPPLY = 8  # A smaller number is a count.
VERBS = """
    build make start begin get add take train morph research upgrade warp place queue produce do go
""".split()  # noqa: SIM905 (a list would take a line for each word)
OTHER_FILLERS = """
    a an the your another more extra additional in drop put down for proxy fast early safety x s
    constant continuous nonstop non stop producing production of at around about by also optional
    chronoed boosted sets set pair pairs asap tech
""".split()  # noqa: SIM905
FILLERS = {*VERBS, *OTHER_FILLERS}
# These begin an instruction in which nothing is made.
ACTIONS = """
    scout scouting send pull rally swap switch lift land attack move push transfer saturate cut
    inject mule mules scan spread tumor creep harass cancel return resume pause hold defend check
    look watch keep stop put drop chrono chronoboost benchmark note if vs versus against
""".split()  # noqa: SIM905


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
    is_placed: bool = False  # Whether it has a supply, a time or a cue.
    leads_with_that: bool = False


def read_row(tokens: list[Token]) -> Reading:
    places = [_is_a_place(token) for token in tokens if token.sort is not Sort.CELL]
    reading = Reading(is_placed=any(places), leads_with_that=any(places[:1]))
    tokens, item = _without_cues(tokens, reading), Item()
    for is_border, run in groupby(tokens, lambda token: token.sort is Sort.CELL):
        cell, is_comment = list(run), bool(reading.items) or reading.is_instruction
        words = {token.text.lower() for token in cell if token.sort is Sort.WORD}
        if is_border:
            item.adjoins = False
        elif not (is_comment and words - {"supply", "at"}):
            item = _read_cell(cell, item, reading, is_comment=is_comment)
        elif len(cell) <= 2:  # So short a comment may be a name with a slip in it.
            reading.asides.append(" ".join(token.text for token in cell))
    _share_figures(reading.items, item)
    return reading


def _is_a_place(token: Token) -> bool:
    if token.sort is Sort.NUMBER:
        return token.number >= LEAST_SUPPLY
    return token.sort in (Sort.TIME, Sort.SUPPLY, Sort.BANK) or "%" in token.text


def _without_cues(tokens: list[Token], reading: Reading) -> list[Token]:
    """A cue says when: "@100 gas", "@100% Barracks", "when the Pool is done"."""
    rest, waiting, is_loose = list[Token](), False, False
    for token in tokens:
        if token.sort is Sort.BANK:
            reading.bank, waiting = token.text.lower().removeprefix("at").lstrip("@~ "), False
        elif token.sort is Sort.FINISHED:
            waiting, is_loose = True, False
        elif token.sort is Sort.DONE:
            if not (reading.after or waiting) and rest and rest[-1].sort is Sort.NAME:
                reading.after = rest.pop().text  # "Pool done: Queen".
        elif not waiting or token.sort not in (Sort.NAME, Sort.WORD, Sort.ORDINAL):
            waiting = False
            rest.append(token)
        elif token.sort is not Sort.NAME:
            is_loose |= token.sort is Sort.WORD and token.text.lower() not in FILLERS
        elif is_loose:  # "When you see Marines" begins advice.
            break
        else:
            reading.after, waiting = reading.after or token.text, False
    return rest


def _read_cell(cell: list[Token], item: Item, reading: Reading, *, is_comment: bool) -> Item:
    """An instruction goes on past "and", as in "swap the Factory and the Starport"."""
    goes_on = False
    for is_joint, run in groupby(cell, lambda token: token.sort is Sort.AND):
        clause = list(run)
        first = clause[0].text.lower()
        if is_joint:
            goes_on = reading.is_instruction and clause[-1].text in ("and", "into", "&")
        elif not goes_on or first in VERBS:
            item = _read_clause(clause, item, reading, is_comment=is_comment)
    return item


def _read_clause(clause: list[Token], item: Item, reading: Reading, *, is_comment: bool) -> Item:
    """`item` has the figures that came before. Returns those that are left over."""
    named: Item | None = None
    last_name = max((i for i, token in enumerate(clause) if token.sort is Sort.NAME), default=0)
    for index, token in enumerate(clause):
        word, then = token.text.lower(), clause[index + 1 : index + 2]
        if token.sort is Sort.NAME:
            item.name, item.in_comment = token.text, is_comment
            item.follows_a_name = index > 0 and clause[index - 1].sort is Sort.NAME
            reading.items.append(named := item)
            item = Item()
        elif token.sort is not Sort.WORD:
            looks_back = index > last_name or (token.sort is Sort.COUNT and word[0] in "x×*\ufffd")
            _note(token, named if named and looks_back else item)
        elif named and not (word == "at" and any(map(_is_a_place, then))):
            named.remark = [each.text for each in clause[index:]]
            for figure in (t for t in clause[index:] if t.sort in (Sort.TIME, Sort.SUPPLY)):
                _note(figure, named)
            break
        elif _is_instruction(word, then):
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
