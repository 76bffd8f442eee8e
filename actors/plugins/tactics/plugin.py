"""Sends the army where the stance says."""

from actors.plugins.dispatch import Dispatch
from protocol.advice import Stance
from protocol.catalogue import Category
from protocol.game import GameStarted
from protocol.tick import Orders, Turn


class Tactics:
    def __init__(self, start: GameStarted) -> None:
        self._map = start.map
        self._dispatch = Dispatch()

    def play(self, turn: Turn) -> Orders:
        self._dispatch.begin(turn.snapshot.loop)
        known = [each.pos for each in turn.intel.sightings if each.type.is_structure]
        places = [unit.pos for unit in turn.snapshot.enemy if unit.tag in turn.intel.intruders]
        if turn.plan.stance is Stance.ATTACK:
            places += [*known, *self._map.enemy_starts]
        for unit in turn.snapshot.ours(Category.ARMY) if places else ():
            self._dispatch.order(unit, "ATTACK", places[0])
        return Orders(self._dispatch.commands())
