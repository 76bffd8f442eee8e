"""What the strategy plugin decides, for tactics and economics to carry out."""

from msgspec import Struct

from protocol.advice import Ruling, Stance


class Plan(Struct, frozen=True, tag=True):
    name: str = "none"  # A change of name is a strategy transition.
    stance: Stance = Stance.HOLD
    rulings: tuple[Ruling, ...] = ()  # One for each piece of advice in the turn.
