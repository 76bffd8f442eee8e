"""Commands everything that fights or looks."""

from actors.plugins.dispatch import Dispatch
from actors.plugins.ground import Ground
from actors.plugins.tactics.army import Army
from actors.plugins.tactics.field import Field
from actors.plugins.tactics.militia import Militia
from actors.plugins.tactics.scouts import Observers, ProbeScout
from protocol.game import GameStarted
from protocol.snapshot import Unit
from protocol.tick import Orders, Turn


class Tactics:
    def __init__(self, start: GameStarted) -> None:
        self._ground = Ground(start.map)
        self._dispatch = Dispatch()
        self._army = Army(start.map, self._ground, self._dispatch)
        self._scout = ProbeScout(start.map, self._ground, self._dispatch)
        self._observers = Observers(start.map, self._dispatch)
        self._militia = Militia(self._dispatch)

    def play(self, turn: Turn) -> Orders:
        field = Field(turn, self._ground)
        self._dispatch.begin(field.loop)
        scouting = self._scout.command(field)
        fighting = self._militia.command(field, away=scouting)
        self._army.command(self._merge_templar(field.army), field)
        if not self._army.is_hunting(field):
            self._observers.command(field)
        return Orders(self._dispatch.commands(), tuple(sorted(scouting | fighting)))

    def _merge_templar(self, army: list[Unit]) -> list[Unit]:
        """We cast no storms, so High Templar pair off into Archons. Returns everyone else."""
        templar = [unit for unit in army if unit.kind == "HIGHTEMPLAR"]
        paired = templar[: len(templar) // 2 * 2]
        for unit in paired:
            self._dispatch.order(unit, "MORPH_ARCHON")
        return [unit for unit in army if unit not in paired]
