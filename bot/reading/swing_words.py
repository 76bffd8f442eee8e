"""Puts into a player's words what happened in the parts of the game that moved the odds."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from bot.reading.leads import WORKER_VALUE, Part
from bot.reading.position import FIGHTERS
from bot.replay import PlayerFacts
from protocol.catalogue import UPGRADES, Category
from protocol.facts import Kinds, Lost, Measure, Sentence, Side, say
from protocol.wording import joined

SECOND_CAUSE = 0.3  # Of the first's effect. One that did less goes unnamed.
SMALLEST_VALUE = 250  # In minerals plus gas.
REAL_FIGHT = 750
FEWEST_WORKERS = 3
SMALLEST_INCOME = 150
SMALLEST_BANK = 400
MOST_UPGRADES = 3
MINERS = (Category.WORKER, Category.TOWNHALL)
TECH_BUILDINGS = (Category.TECH, Category.PRODUCTION, Category.ADDON, Category.DEFENCE)


class Pronouns(NamedTuple):
    they: str
    their: str
    theirs: str


PRONOUNS = {
    Side.US: Pronouns("you", "your", "yours"),
    Side.THEM: Pronouns("they", "their", "theirs"),
}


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

    def losses(self, of: Kinds) -> tuple[Lost, Lost]:
        """The loser's, and the gainer's."""
        span = self.start + 1, self.end
        return self.loser.lost(of, *span), self.gainer.lost(of, *span)

    def trade(self, of: Kinds, gain: float, smallest: float) -> Sentence | None:
        """The loser's losses, if they account for at least half of a `gain` in value."""
        lost, price = self.losses(of)
        return (
            _exchange(lost, price) if lost.value - price.value >= max(smallest, gain / 2) else None
        )

    def change(self, measure: Measure, noun: str, smallest: float) -> Sentence | None:
        if self.gain(measure) < smallest:
            return None
        return say(
            "{whose} {noun} {rose}, and {others} {fell}",
            whose=PRONOUNS[self.gainer.side].their,
            others=PRONOUNS[self.loser.side].theirs,
            noun=noun,
            rose=self._course(self.gainer, measure),
            fell=self._course(self.loser, measure),
        )

    def _course(self, side: PlayerFacts, measure: Measure) -> Sentence:
        before, after = side.figure(measure, self.start), side.figure(measure, self.end)
        if before.value == after.value:
            return say("stood at {after}", before, after=after)
        verb = "rose" if after.value > before.value else "fell"
        return say("{verb} from {before} to {after}", verb=verb, before=before, after=after)


def explain(turn: Turn, effects: Mapping[Part, float]) -> Sentence | None:
    """`effects` are what each part added to the gainer's log-odds.

    None if nothing happened in the largest: the estimate was catching up with earlier events.
    """
    first, second, *_ = sorted(TELLERS, key=lambda part: -effects[part])
    if effects[first] <= 0 or not (told := TELLERS[first](turn)):
        return None
    if effects[second] >= SECOND_CAUSE * effects[first] and (also := TELLERS[second](turn)):
        return say("{told}. {also}.", told=_capitalised(told), also=_capitalised(also))
    return say("{told}.", told=_capitalised(told))


def _capitalised(clause: Sentence) -> Sentence:
    return Sentence(clause.text[0].upper() + clause.text[1:], clause.facts)


def _exchange(lost: Lost, price: Lost) -> Sentence:
    who = PRONOUNS[lost.side].they
    if not price.count:
        return say("{who} lost {lost}", price, who=who, lost=lost)
    return say("{who} lost {lost} for {price}", who=who, lost=lost, price=price)


def _army(turn: Turn) -> Sentence | None:
    fielded, coming = turn.gain("army"), turn.gain("army_in_progress")
    if trade := turn.trade(FIGHTERS, fielded + coming, SMALLEST_VALUE):
        return trade
    who, (lost, price) = PRONOUNS[turn.gainer.side].they, turn.losses(FIGHTERS)
    outmade = fielded + coming - (lost.value - price.value)
    if outmade >= SMALLEST_VALUE and min(lost.value, price.value) >= REAL_FIGHT:
        return say("{fight}, and {who} rebuilt faster", fight=_exchange(lost, price), who=who)
    queued = [side.sample(turn.end).army_in_progress for side in (turn.gainer, turn.loser)]
    if min(coming, queued[0] - queued[1]) >= max(fielded, SMALLEST_VALUE):
        supply = turn.change("supply_used", "supply", 1)
        more = say("{who} had more army in production", who=who)
        return say("{more}: {supply}", more=more, supply=supply) if supply else more
    grown = turn.change("army", "army value", SMALLEST_VALUE)
    if grown and (made := turn.gainer.made(FIGHTERS, turn.start + 1, turn.end)).count:
        return say("{who} made {made.briefly}: {grown}", who=who, made=made, grown=grown)
    return grown


def _economy(turn: Turn) -> Sentence | None:
    return (
        _raid(turn)
        or turn.change("workers", "workers", FEWEST_WORKERS)
        or turn.change("income", "income", SMALLEST_INCOME)
        or _built(turn, (Category.TOWNHALL,))
    )


def _raid(turn: Turn) -> Sentence | None:
    raid = turn.trade(MINERS, WORKER_VALUE * turn.gain("workers"), WORKER_VALUE * FEWEST_WORKERS)
    if not raid or turn.losses((Category.WORKER,))[0].count < FEWEST_WORKERS:
        return raid
    return say(
        "{raid}, which left {whose} workers at {left} to {others} {against}",
        raid=raid,
        whose=PRONOUNS[turn.loser.side].their,
        left=turn.loser.figure("workers", turn.end),
        others=PRONOUNS[turn.gainer.side].their,
        against=turn.gainer.figure("workers", turn.end),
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
    who = PRONOUNS[turn.gainer.side].they
    return say("{who} finished {names}", before, after, who=who, names=names)


def _built(turn: Turn, of: Kinds) -> Sentence | None:
    made, answer = (side.made(of, turn.start + 1, turn.end) for side in (turn.gainer, turn.loser))
    if made.value - answer.value < SMALLEST_VALUE:
        return None
    return say("{who} added {made}", answer, who=PRONOUNS[turn.gainer.side].they, made=made)


def _bank(turn: Turn) -> Sentence | None:
    """Money in hand is an army to come, but money that stays unspent counts against a player."""
    banks = [turn.loser.figure("bank", loop) for loop in (turn.start, turn.end)]
    if min(bank.value for bank in banks) - turn.gainer.sample(turn.end).bank < SMALLEST_BANK:
        return turn.change("bank", "bank", SMALLEST_BANK)
    who = PRONOUNS[turn.loser.side].they
    return say("{who} still had {bank} unspent", banks[0], who=who, bank=banks[1])


def _no_base(turn: Turn) -> Sentence | None:
    halls = [side.had((Category.TOWNHALL,), turn.end) for side in (turn.gainer, turn.loser)]
    who = PRONOUNS[turn.loser.side].they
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
        whose=PRONOUNS[turn.gainer.side].their,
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
