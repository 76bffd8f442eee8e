"""The tactics plugin, which commands the army and the scouts."""

from actors.plugins.dispatch import Dispatch
from actors.plugins.tactics.army import Army
from actors.plugins.tactics.battlefield import Battlefield, Leader
from actors.plugins.tactics.militia import Militia
from actors.plugins.tactics.scouts import Observers, ProbeScout
from actors.plugins.tactics.spells import Spells
from actors.plugins.walking_map import walking_map
from protocol.game import GameStarted
from protocol.tick import Orders, Turn


class Tactics:
    def __init__(self, start: GameStarted) -> None:
        self._ground = walking_map(start.map)
        self._dispatch = Dispatch()
        self._leader = Leader()
        self._army = Army(start.map, self._ground, self._dispatch)
        self._scout = ProbeScout(start.map, self._ground, self._dispatch)
        self._observers = Observers(start.map, self._dispatch)
        self._spells = Spells(self._dispatch)
        self._militia = Militia(self._dispatch)

    def play(self, turn: Turn) -> Orders:
        field = Battlefield(turn, self._ground, self._leader)
        self._dispatch.begin(field.loop)
        scouting = self._scout.command(field)
        fighting = self._militia.command(field, away=scouting)
        casting = self._spells.cast(field)
        self._army.command([unit for unit in field.army if unit.tag not in casting], field)
        if not self._army.is_hunting(field):
            self._observers.command(field)
        return Orders(self._dispatch.commands(), tuple(sorted(scouting | fighting)))
