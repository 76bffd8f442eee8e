"""What happened in each part of a game while the odds moved, in a player's words."""

from collections.abc import Callable, Mapping
from math import inf
from typing import NamedTuple

from bot.reading.leads import VALUE_OF_SUPPLY, WORKER_VALUE, Part
from bot.reading.position import FIGHTERS
from bot.replay import PlayerFacts
from protocol.catalogue import UPGRADES, Category
from protocol.facts import Kinds, Lost, Measure, Sentence, Side, say
from protocol.wording import joined

SMALLEST_VALUE = 250  # In minerals plus gas.
REAL_FIGHT = 750
REAL_SHARE = 0.1  # Of an army. Less is not missed.
FEWEST_WORKERS = 3
SMALLEST_INCOME = 150
SMALLEST_SUPPLY = 4
SMALLEST_BANK = 400
MOST_UPGRADES = 3
PAYS_BACK = 2  # Workers and upgrades are worth more than their price.
MINERS = (Category.WORKER, Category.TOWNHALL)
TECH_BUILDINGS = (Category.TECH, Category.PRODUCTION, Category.ADDON, Category.DEFENCE)


class Reason(NamedTuple):
    words: Sentence
    worth: float  # What the gainer gained by it, in minerals plus gas.
    is_loss: bool = False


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

    def trade(self, of: Kinds, gain: float, smallest: float) -> Reason | None:
        """The loser's losses, if they account for at least half of a `gain` in value."""
        lost, price = self.losses(of)
        if (net := lost.value - price.value) < max(smallest, gain / 2):
            return None
        return Reason(exchange(lost, price), net, is_loss=True)

    def is_missed(self, lost: Lost) -> bool:
        """Whether these fighters were a real part of their army."""
        side = self.loser if lost.side is self.loser.side else self.gainer
        return lost.value >= max(SMALLEST_VALUE, REAL_SHARE * side.sample(self.start).army)

    def change(self, measure: Measure, noun: str, smallest: float, each: float) -> Reason | None:
        """A figure that rose for the gainer. `each` is the worth of one of it."""
        before, after = (self.gainer.figure(measure, at).value for at in (self.start, self.end))
        if after - before < smallest / 2 or (gain := self.gain(measure)) < smallest:
            return None
        words = say(
            "{whose} {noun} {rose}, and {others} {fell}",
            whose=PRONOUNS[self.gainer.side].their,
            others=PRONOUNS[self.loser.side].theirs,
            noun=noun,
            rose=self._course(self.gainer, measure),
            fell=self._course(self.loser, measure),
        )
        return Reason(words, gain * each)

    def _course(self, side: PlayerFacts, measure: Measure) -> Sentence:
        before, after = side.figure(measure, self.start), side.figure(measure, self.end)
        if before.value == after.value:
            return say("stood at {after}", before, after=after)
        verb = "rose" if after.value > before.value else "fell"
        return say("{verb} from {before} to {after}", verb=verb, before=before, after=after)


def exchange(lost: Lost, price: Lost) -> Sentence:
    who = PRONOUNS[lost.side].they
    if not price.count:
        return say("{who} lost {lost}", price, who=who, lost=lost)
    return say("{who} lost {lost} for {price}", who=who, lost=lost, price=price)


def _fight(turn: Turn) -> Reason | None:
    lost, price = turn.losses(FIGHTERS)
    net, words = lost.value - price.value, exchange(lost, price)
    gain = turn.gain("army") + turn.gain("army_in_progress")
    if min(lost.value, price.value) >= REAL_FIGHT and gain >= max(2 * net, SMALLEST_VALUE):
        who = PRONOUNS[turn.gainer.side].they
        return Reason(say("{fight}, and {who} rebuilt faster", fight=words, who=who), gain, True)
    return Reason(words, net, is_loss=True) if net > 0 and turn.is_missed(lost) else None


def _army(turn: Turn) -> Reason | None:
    """What the gainer made, over what a fight has already accounted for."""
    fielded, coming = turn.gain("army"), turn.gain("army_in_progress")
    fought = fight.worth if (fight := _fight(turn)) else 0
    if fight and max(fielded, fielded + coming) - fought < max(SMALLEST_VALUE, fought):
        return None
    who = PRONOUNS[turn.gainer.side].they
    queued = [side.sample(turn.end).army_in_progress for side in (turn.gainer, turn.loser)]
    supply = turn.change("supply_used", "supply", SMALLEST_SUPPLY, VALUE_OF_SUPPLY)
    if supply and min(coming, queued[0] - queued[1]) >= max(fielded - fought, SMALLEST_VALUE):
        more = say("{who} had more army in production: {supply}", who=who, supply=supply.words)
        return Reason(more, fielded + coming - fought)
    if not (grown := turn.change("army", "army value", SMALLEST_VALUE, 1)):
        return None
    if grown.worth - fought < SMALLEST_VALUE:
        return None
    words = grown.words
    if (made := turn.gainer.made(FIGHTERS, turn.start + 1, turn.end)).value >= SMALLEST_VALUE:
        words = say("{who} made {made.briefly}: {grown}", who=who, made=made, grown=words)
    return Reason(words, fielded - fought)


def _economy(turn: Turn) -> Reason | None:
    return (
        _raid(turn)
        or turn.change("workers", "workers", FEWEST_WORKERS, PAYS_BACK * WORKER_VALUE)
        or turn.change("income", "income", SMALLEST_INCOME, 1)
        or _expanded(turn)
    )


def _raid(turn: Turn) -> Reason | None:
    raid = turn.trade(MINERS, WORKER_VALUE * turn.gain("workers"), WORKER_VALUE * FEWEST_WORKERS)
    if not raid:
        return None
    words = raid.words
    if turn.losses((Category.WORKER,))[0].count >= FEWEST_WORKERS:
        words = say(
            "{raid}, which left {whose} workers at {left} to {others} {against}",
            raid=words,
            whose=PRONOUNS[turn.loser.side].their,
            left=turn.loser.figure("workers", turn.end),
            others=PRONOUNS[turn.gainer.side].their,
            against=turn.gainer.figure("workers", turn.end),
        )
    return Reason(words, PAYS_BACK * raid.worth, is_loss=True)


def _expanded(turn: Turn) -> Reason | None:
    span = (Category.TOWNHALL,), turn.start + 1, turn.end
    made, answer = turn.gainer.made(*span), turn.loser.made(*span)
    if (more := made.value - answer.value) < SMALLEST_VALUE:
        return None
    who = PRONOUNS[turn.gainer.side].they
    return Reason(say("{who} added {made}", answer, who=who, made=made), more)


def _tech(turn: Turn) -> Reason | None:
    """A new structure is no reason: it has done nothing yet."""
    return turn.trade(TECH_BUILDINGS, turn.gain("technology"), SMALLEST_VALUE) or _researched(turn)


def _researched(turn: Turn) -> Reason | None:
    before, after = (turn.gainer.researched(loop) for loop in (turn.start, turn.end))
    new = [UPGRADES[name] for name in after.upgrades if name not in before.upgrades]
    answered = [len(turn.loser.researched(loop).upgrades) for loop in (turn.start, turn.end)]
    if len(new) <= answered[1] - answered[0]:
        return None
    titles = [each.title for each in new[:MOST_UPGRADES]]
    names = joined(titles if len(new) <= MOST_UPGRADES else [*titles, "more"])
    who = PRONOUNS[turn.gainer.side].they
    words = say("{who} finished {names}", before, after, who=who, names=names)
    return Reason(words, PAYS_BACK * sum(each.minerals + each.gas for each in new))


def _bank(turn: Turn) -> Reason | None:
    """The model counts money in hand as an army to come, but no player gains by not spending."""
    banks = [turn.loser.figure("bank", loop) for loop in (turn.start, turn.end)]
    idle = min(bank.value for bank in banks) - turn.gainer.sample(turn.end).bank
    if idle < SMALLEST_BANK:
        return None
    who = PRONOUNS[turn.loser.side].they
    return Reason(say("{who} still had {bank} unspent", banks[0], who=who, bank=banks[1]), idle)


def _no_base(turn: Turn) -> Reason | None:
    halls = [side.had((Category.TOWNHALL,), turn.end) for side in (turn.gainer, turn.loser)]
    who = PRONOUNS[turn.loser.side].they
    if halls[1].count:
        return None
    if halls[0].count:
        return Reason(say("{who} had no base left", halls[1], who=who), inf, is_loss=True)
    ahead, behind = (side.had(("structures",), turn.end) for side in (turn.gainer, turn.loser))
    words = say(
        "neither side had a base left, and in structures {who} had {behind.count} "
        "to {whose} {ahead.count}",
        *halls,
        who=who,
        whose=PRONOUNS[turn.gainer.side].their,
        behind=behind,
        ahead=ahead,
    )
    return Reason(words, inf, is_loss=True)


TELLERS: Mapping[Part, tuple[Callable[[Turn], Reason | None], ...]] = {
    Part.ARMY: (_fight, _army),
    Part.ECONOMY: (_economy,),
    Part.TECH: (_tech,),
    Part.BANK: (_bank,),
    Part.NO_BASE: (_no_base,),
}
