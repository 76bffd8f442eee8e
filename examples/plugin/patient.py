"""A strategy plugin that plays as the packaged one does, but stays at home until it is strong."""

from msgspec.structs import replace

from actors.plugins.strategy import Strategy
from protocol.advice import Stance
from protocol.game import GameStarted
from protocol.plan import Plan
from protocol.tick import Turn

STRONG_SUPPLY = 150


class Patient:
    def __init__(self, start: GameStarted) -> None:
        self._usual = Strategy(start)

    def play(self, turn: Turn) -> Plan:
        plan = self._usual.play(turn)
        too_soon = turn.snapshot.supply_used < STRONG_SUPPLY
        if plan.stance is Stance.ATTACK and too_soon and not plan.committed:  # Advice commits it.
            return replace(plan, stance=Stance.HOLD)
        return plan
