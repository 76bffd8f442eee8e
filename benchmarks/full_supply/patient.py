"""For `tick_at_full_supply.py`, in any release: it fills up before it attacks, and times ticks."""

import os
import time
from pathlib import Path

from msgspec.structs import replace

from actors.plugins.strategy import Strategy
from actors.room import Room
from protocol.advice import Stance
from protocol.clock import loops

FULL_SUPPLY = 190
WAITS = loops(45)


class Patient(Strategy):
    full_since = None

    def play(self, turn):
        plan, now = super().play(turn), turn.snapshot.loop
        if self.full_since is None and turn.snapshot.supply_used >= FULL_SUPPLY:
            self.full_since = now
        waiting = self.full_since is None or now < self.full_since + WAITS
        return replace(plan, stance=Stance.HOLD) if waiting else plan


def timed_tick(room, snapshot, tick=Room.tick):
    began = time.perf_counter()
    commands = tick(room, snapshot)
    taken_ms = (time.perf_counter() - began) * 1000
    if snapshot.supply_used >= FULL_SUPPLY:
        with Path(os.environ["TICKS_FILE"]).open("a", encoding="utf-8") as file:
            print(taken_ms, file=file)
    return commands


Room.tick = timed_tick
