"""A mistake as it is found, before the review chooses which to tell of."""

from typing import NamedTuple

from bot.review.report import Aim, Habit, Mistake
from protocol.catalogue import Product
from protocol.facts import Estimate, Lost, Sentence, Side, Trade, say
from protocol.wording import counted, several

HINDSIGHT = "Their figures are from the replay: you may not have seen them."


class Finding(NamedTuple):
    habit: Habit
    cost: float
    loop: int
    end: int
    title: str
    evidence: Sentence
    instead: Sentence
    aim: Aim | None  # What to practise, if a replay can measure it.

    def mistake(self) -> Mistake:
        facts = (self.evidence + self.instead).facts
        unseen = any(f.side is Side.THEM and not isinstance(f, Lost | Trade) for f in facts)
        return Mistake(
            self.habit,
            max(0, round(self.cost)),
            self.loop,
            self.end,
            self.title,
            self.evidence.text,
            self.instead.text,
            HINDSIGHT if unseen else "",
            facts,
        )


def estimate(of: str, value: float, loop: int) -> Estimate:
    return Estimate(Side.US, loop, of, round(value))


def wanted(number: int, product: Product, loop: int) -> Sentence:
    """As in "3 Gateways", for advice."""
    return Sentence(several(number, product), (estimate(f"{product.name} wanted", number, loop),))


def other_stretches(stretches: int, loop: int) -> Sentence | None:
    """For a cost that sums more than the one stretch that is told of."""
    if stretches < 2:
        return None
    others = Sentence(
        counted(stretches - 1, "other stretch"), (estimate("stretches", stretches - 1, loop),)
    )
    return say("The cost includes {others}.", others=others)
