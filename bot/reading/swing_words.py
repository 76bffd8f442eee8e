"""Puts into a player's words what happened in the parts of the game that moved the odds."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from bot.reading.leads import WORKER_VALUE, Part
from bot.reading.position import FIGHTERS
from bot.replay import PlayerFacts
from protocol.catalogue import UPGRADES, Category
from protocol.facts import Kinds, Measure, Sentence, Side, say
from protocol.wording import joined

SECOND_CAUSE = 0.4  # Of the first's effect. One that did less goes unnamed.
SMALLEST_VALUE = 250  # In minerals plus gas.
FEWEST_WORKERS = 3
SMALLEST_INCOME = 150
SMALLEST_BANK = 400
MOST_UPGRADES = 3
MINERS = (Category.WORKER, Category.TOWNHALL)
TECH_BUILDINGS = (Category.TECH, Category.PRODUCTION, Category.ADDON, Category.DEFENCE)
PRONOUNS = {Side.US: ("you", "your", "yours"), Side.THEM: ("they", "their", "theirs")}


class Turn(NamedTuple):
    """A stretch of a game in which the odds moved to `gainer` from `loser`."""

    gainer: PlayerFacts
    loser: PlayerFacts
    start: int
    end: int

    def gain(self, figure: str) -> float:
        """How much more one of the game's statistics rose for the gainer."""
        first, second = (
            getattr(side.sample(self.end), figure) - getattr(side.sample(self.start), figure)
            for side in (self.gainer, self.loser)
        )
        return float(first - second)

    def trade(self, of: Kinds, gain: float, smallest: float) -> Sentence | None:
        """The loser's losses, if they are at least half of a `gain` in value."""
        lost, price = (
            side.lost(of, self.start + 1, self.end) for side in (self.loser, self.gainer)
        )
        if lost.value - price.value < max(smallest, gain / 2):
            return None
        who = PRONOUNS[self.loser.side][0]
        if not price.count:
            return say("{who} lost {lost}", price, who=who, lost=lost)
        return say("{who} lost {lost} for {price}", who=who, lost=lost, price=price)

    def change(self, measure: Measure, noun: str, smallest: float) -> Sentence | None:
        if self.gain(measure) < smallest:
            return None
        return say(
            "{whose} {noun} went from {a} to {b}, and {others} from {c} to {d}",
            whose=PRONOUNS[self.gainer.side][1],
            others=PRONOUNS[self.loser.side][2],
            noun=noun,
            a=self.gainer.figure(measure, self.start),
            b=self.gainer.figure(measure, self.end),
            c=self.loser.figure(measure, self.start),
            d=self.loser.figure(measure, self.end),
        )


def explain(turn: Turn, effects: Mapping[Part, float]) -> Sentence | None:
    """`effects` are what each part added to the gainer's log-odds.

    None if nothing happened in the largest: the estimate was catching up with earlier events.
    """
    first, second, *_ = sorted(TELLERS, key=lambda part: -effects[part])
    if effects[first] <= 0 or not (told := TELLERS[first](turn)):
        return None
    if effects[second] >= SECOND_CAUSE * effects[first] and (also := TELLERS[second](turn)):
        told = say("{told}; {also}", told=told, also=also)
    return Sentence(told.text[0].upper() + told.text[1:], told.facts)


def _army(turn: Turn) -> Sentence | None:
    fielded, coming = turn.gain("army"), turn.gain("army_in_progress")
    if trade := turn.trade(FIGHTERS, fielded + coming, SMALLEST_VALUE):
        return trade
    queued = [side.sample(turn.end).army_in_progress for side in (turn.gainer, turn.loser)]
    if min(coming, queued[0] - queued[1]) < max(fielded, SMALLEST_VALUE):
        return turn.change("army", "army value", SMALLEST_VALUE)
    return say(
        "{who} put more army into production, and went from {before} to {after} supply",
        who=PRONOUNS[turn.gainer.side][0],
        before=turn.gainer.figure("supply_used", turn.start),
        after=turn.gainer.figure("supply_used", turn.end),
    )


def _economy(turn: Turn) -> Sentence | None:
    return (
        turn.trade(MINERS, WORKER_VALUE * turn.gain("workers"), WORKER_VALUE * FEWEST_WORKERS)
        or turn.change("workers", "workers", FEWEST_WORKERS)
        or turn.change("income", "income a minute", SMALLEST_INCOME)
        or _built(turn, (Category.TOWNHALL,))
    )


def _tech(turn: Turn) -> Sentence | None:
    return (
        turn.trade(TECH_BUILDINGS, turn.gain("technology"), SMALLEST_VALUE)
        or _researched(turn)
        or _built(turn, TECH_BUILDINGS)
    )


def _researched(turn: Turn) -> Sentence | None:
    before, after = (turn.gainer.researched(loop) for loop in (turn.start, turn.end))
    new = [UPGRADES[name].title for name in after.upgrades if name not in before.upgrades]
    answered = [len(turn.loser.researched(loop).upgrades) for loop in (turn.start, turn.end)]
    if len(new) <= answered[1] - answered[0]:
        return None
    names = joined(new if len(new) <= MOST_UPGRADES else [*new[:MOST_UPGRADES], "more"])
    who = PRONOUNS[turn.gainer.side][0]
    return say("{who} finished {names}", before, after, who=who, names=names)


def _built(turn: Turn, of: Kinds) -> Sentence | None:
    made, answer = (side.made(of, turn.start + 1, turn.end) for side in (turn.gainer, turn.loser))
    if made.value - answer.value < SMALLEST_VALUE:
        return None
    return say("{who} added {made}", answer, who=PRONOUNS[turn.gainer.side][0], made=made)


def _bank(turn: Turn) -> Sentence | None:
    """Money in hand is an army to come, but money that stays unspent counts against a player."""
    banks = [turn.loser.figure("bank", loop) for loop in (turn.start, turn.end)]
    if min(bank.value for bank in banks) - turn.gainer.sample(turn.end).bank < SMALLEST_BANK:
        return turn.change("bank", "bank", SMALLEST_BANK)
    who = PRONOUNS[turn.loser.side][0]
    return say("{who} still had {bank} unspent", banks[0], who=who, bank=banks[1])


def _no_base(turn: Turn) -> Sentence | None:
    halls = [side.had((Category.TOWNHALL,), turn.end) for side in (turn.gainer, turn.loser)]
    who = PRONOUNS[turn.loser.side][0]
    if halls[1].count:
        return None
    if halls[0].count:
        return say("{who} had no base left", halls[1], who=who)
    ahead, behind = (side.had(("structures",), turn.end) for side in (turn.gainer, turn.loser))
    return say(
        "neither side had a base left, and in structures {who} had {behind.count} "
        "to {whose} {ahead.count}",
        *halls,
        who=who,
        whose=PRONOUNS[turn.gainer.side][1],
        behind=behind,
        ahead=ahead,
    )


TELLERS: Mapping[Part, Callable[[Turn], Sentence | None]] = {
    Part.ARMY: _army,
    Part.ECONOMY: _economy,
    Part.TECH: _tech,
    Part.BANK: _bank,
    Part.NO_BASE: _no_base,
}
