"""What the strategy plugin decides, for tactics and economics to carry out."""

from typing import NamedTuple

from msgspec import Struct

from protocol.advice import Directive, Ruling, Stance


class Goal(NamedTuple):
    """Have this many of a product, counting those under way."""

    name: str
    number: int = 1


class Plan(Struct, frozen=True, tag=True):
    """Money goes to `urgent`, then workers, then `goals`, and what is left to the army."""

    name: str = "none"  # "strategy: stage". A change of name is a strategy transition.
    stance: Stance = Stance.HOLD
    rulings: tuple[Ruling, ...] = ()  # One for each piece of advice in the turn.
    committed: bool = False  # An attack goes on even when the fight looks lost.
    urgent: tuple[Goal, ...] = ()
    workers: int = 0
    goals: tuple[Goal, ...] = ()
    mix: dict[str, float] = {}  # Each unit's share of the army's supply.
    army_first: bool = False  # The army is paid before `goals`.
    advised: Directive = Directive()  # The advice in force, which models are shown.
    agreed: tuple[str, ...] = ()  # Those of its fields that ask for what it would do anyway.

    @property
    def strategy(self) -> str:
        return self.name.partition(":")[0]
