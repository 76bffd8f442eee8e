"""A build, from text as players write it."""

from collections import Counter
from typing import NamedTuple

from bot.builds.markup import Row, rows_of
from bot.builds.names import Meaning, key_of, meanings, nearest, vocabulary
from bot.builds.played import is_routine
from bot.builds.prose import count_titles, is_prose
from bot.builds.rows import LEAST_SUPPLY, Item, Reading, read_row
from bot.builds.steps import StepList, guess_starting_workers
from bot.builds.times import read_times
from bot.builds.tokens import Sort, Token, tokens_of
from protocol.builds import Build
from protocol.clock import seconds
from protocol.errors import WarroomError
from protocol.snapshot import MAX_SUPPLY
from protocol.wording import one_line

MOST_ROWS, LONGEST_ROW, MOST_STEPS = 1000, 4000, 300
A_SLIP, A_GUESS = 0.8, 0.6  # How like a name a word must be.
MOST_SEARCHES = 500  # For the nearest name. Each goes through them all.
SINGULARS = ("GAS", "NEXUS", "COLOSSUS")
EXAMPLE = "Write one step a line, as in '14 0:18 Pylon'."


class Parsed(NamedTuple):
    build: Build
    remarks: list[int]  # The lines that ask for nothing to be made: titles, prose, "scout".


def parse_build(text: str) -> Parsed:
    """Every line is a step, or is among the `remarks`, or has its complaint in `Build.unread`.

    >>> build = parse_build("14 depot\\n16 0:40 rax\\n@100% rax: 2x marine").build
    >>> [(step.supply, step.label, step.cue) for step in build.steps]
    [(14, 'Supply Depot', ''), (16, 'Barracks', ''), (None, 'Marine x2', '@100% Barracks')]
    """
    rows = rows_of(text)
    if len(rows) > MOST_ROWS:
        raise WarroomError(f"It has more than the limit of {MOST_ROWS:,} lines.")
    if long := next((row for row in rows if len(row.text) > LONGEST_ROW), None):
        raise WarroomError(f"Line {long.line} is over the limit of {LONGEST_ROW:,} characters.")
    readings = [(row, read_row(_with_bases(tokens_of(row.text)))) for row in rows]
    titles = count_titles([reading for _, reading in readings])
    reader = _Reader([reading for _, reading in readings[titles:]])
    remarks = [row.line for row in rows[:titles]]
    remarks += [row.line for row, reading in readings[titles:] if not reader.read(row, reading)]
    steps = reader.steps.finished()
    if reader.race is None or not steps:
        raise WarroomError(" ".join(["It holds no step of a build.", *reader.unread[:1], EXAMPLE]))
    build = Build(
        race=reader.race,
        steps=steps,
        starting_workers=guess_starting_workers(steps),
        unread=tuple(reader.unread),
    )
    return Parsed(build, list(dict.fromkeys(remarks)))


def _with_bases(tokens: list[Token]) -> list[Token]:
    """An ordinal that stands alone is a base: "32 take your third"."""
    if any(token.sort is Sort.NAME for token in tokens):
        return tokens
    for index, token in enumerate(tokens, 1):
        if token.sort is Sort.ORDINAL and all(t.sort is not Sort.WORD for t in tokens[index:][:1]):
            return [*tokens[:index], Token(Sort.NAME, "base"), *tokens[index:]]
    return tokens


class _Reader:
    def __init__(self, readings: list[Reading]) -> None:
        items = [item for reading in readings if not is_prose(reading) for item in reading.items]
        votes = Counter(
            race for item in items if len(races := meanings(item.name)) == 1 for race in races
        )
        self.race = max(votes, key=votes.__getitem__, default=None)
        self.steps = StepList()
        self.unread: list[str] = []
        self._loops = read_times(item.time for item in items if item.time)
        self._supply = self._searches = 0

    def read(self, row: Row, reading: Reading) -> bool:
        """Whether it gave a step, or a complaint."""
        if is_prose(reading):
            return False
        before = len(self.steps), len(self.unread)
        problems = self._add_items(reading) or self._strange(reading)
        self.unread += [
            f"Line {row.line}, '{one_line(row.text)[:60]}': {problem}" for problem in problems
        ]
        if len(self.steps) > MOST_STEPS:
            raise WarroomError(f"It has more than the limit of {MOST_STEPS} steps.")
        return before != (len(self.steps), len(self.unread))

    def _add_items(self, reading: Reading) -> list[str]:
        if self.race is None:
            return []
        problems, named = [], set[tuple[str, ...]]()
        supply: int | None = None
        loop: int | None = None
        after = meanings(reading.after).get(self.race) if reading.after else None
        for item in reading.items:
            meaning = meanings(item.name).get(self.race)
            if item.in_comment and (meaning is None or meaning.kinds in named):
                continue
            shared_loop, loop = loop, self._loops[item.time] if item.time else loop
            own_supply, count = self._numbers(item, loop, supply)
            # Things in a row share a supply and a time, until one has a place of its own.
            if item.time and loop != shared_loop and named:
                supply = None
            elif not item.time and own_supply not in (None, supply) and named:
                loop = None
            supply = own_supply or supply
            if meaning is None:
                problems.append(f"a {self.race} build has no {item.name}.")
            elif problem := self._fault(item, meaning, supply, count):
                problems.append(problem)
            elif _is_a_step(item, meaning, named):
                self.steps.add(meaning, count, item.ordinal, supply, loop, after, reading.bank)
                named.add(meaning.kinds)
            self._supply = min(MAX_SUPPLY, supply or self._supply)
        return problems

    def _numbers(self, item: Item, loop: int | None, shared: int | None) -> tuple[int | None, int]:
        """Its supply and its count. "3:30 8 Roaches" has no supply, and "20 Queens" no count."""
        supply, count = item.supply, item.count
        likely = max(LEAST_SUPPLY, 0.7 * self._supply, min(30, seconds(loop or 0) / 12))
        plural = item.name.lower().endswith("s") and not key_of(item.name).endswith(SINGULARS)
        for place, number in enumerate(item.before + item.behind, 1):
            counts_them = plural and item.adjoins and place == len(item.before)
            least = max(likely, shared or 0) if counts_them else LEAST_SUPPLY
            if supply is None and number >= least:
                supply = number
            elif place > len(item.before) and not plural and number < LEAST_SUPPLY:
                item.ordinal = item.ordinal or number  # "Gateway 2".
            elif count is None and (number < LEAST_SUPPLY or place == len(item.before)):
                count = number
        return supply, (1 if count is None else count) * (2 if item.pairs else 1)

    def _fault(self, item: Item, meaning: Meaning, supply: int | None, count: int) -> str | None:
        if item.time and self._loops[item.time] is None:
            return f"{item.time} is not a time."
        if (supply or 0) > MAX_SUPPLY:
            return f"supply goes up to {MAX_SUPPLY}, not {supply}."
        if not 0 < count <= MAX_SUPPLY:
            return f"there cannot be {count} of {meaning.title}."
        if item.remark:  # "Roach Waren" is no Roach.
            whole = f"{item.name} {item.remark[0]}"
            meant = self._nearest(whole, 0.88)
            if meant and meant != meaning:
                return _unknown(whole, meant)
        return None

    def _strange(self, reading: Reading) -> list[str]:
        """What must be a step is always named. What may be a comment, only if it is a slip."""
        is_placed = reading.is_placed or bool(reading.after)
        must_be_a_step = is_placed and not reading.items and not reading.is_instruction
        doubtful = [item.remark[0] for item in reading.items if item.remark] + reading.asides
        problems = ["it names nothing."] if must_be_a_step and not reading.strange else []
        for phrase in reading.strange:
            meant = self._nearest(phrase, A_GUESS if must_be_a_step else A_SLIP)
            if meant or must_be_a_step or (reading.items and _ends_with_a_name(phrase)):
                problems.append(_unknown(phrase, meant))
        for phrase in doubtful:
            meant = None if key_of(phrase) in vocabulary() else self._nearest(phrase, 0.85)
            if meant and not any(meant in meanings(item.name).values() for item in reading.items):
                problems.append(_unknown(phrase, meant))
        return problems

    def _nearest(self, phrase: str, likeness: float) -> Meaning | None:
        self._searches += 1
        return (
            nearest(phrase, self.race, likeness=likeness)
            if self._searches <= MOST_SEARCHES
            else None
        )


def _is_a_step(item: Item, meaning: Meaning, named: set[tuple[str, ...]]) -> bool:
    """A worker is not, nor an Extractor trick, nor the second word of "natural Hatchery"."""
    restates = item.follows_a_name and meaning.kinds in named
    is_trick = "trick" in map(str.lower, item.remark[:1])
    return not (is_routine(meaning.kinds[0]) or restates or is_trick)


def _ends_with_a_name(phrase: str) -> bool:
    return key_of(phrase.split()[-1]) in vocabulary()


def _unknown(phrase: str, meant: Meaning | None) -> str:
    hint = f" Did you mean '{meant.title}'?" if meant else ""
    return f"nothing is called '{phrase[:40]}'.{hint}"
