"""The tactics plugin, which commands the army and the scouts."""

from actors.plugins.behaviour import Behaviour, Behaviours
from actors.plugins.dispatch import Dispatch
from actors.plugins.tactics import army, defence, micro, scouts, sieging, spells
from actors.plugins.tactics.battlefield import Battlefield, Leader
from actors.plugins.tactics.keep_safe import KeepUnitSafe
from actors.plugins.tactics.worker_defence import WorkerDefence
from actors.plugins.walking_map import walking_map
from protocol.game import GameStarted
from protocol.tick import Orders, Turn


class Tactics:
    behaviours: dict[str, type[Behaviour[Battlefield]]] = {
        "post": defence.ChoosePost,
        "scouting": scouts.Scout,
        "worker_defence": WorkerDefence,
        "scans": scouts.Scans,
        "archons": spells.MergeArchons,
        "bunkers": sieging.Bunkers,
        "door": sieging.HoldTheDoor,
        "keep_unit_safe": KeepUnitSafe,
        "spells": spells.Spells,
        "retreat": army.Retreat,
        "sieging": sieging.Sieging,
        "kiting": micro.Kiting,
        "focus_fire": micro.FocusFire,
        "defence": defence.Defence,
        "attack": army.Attack,
        "gather": army.Gather,
        "detectors": scouts.Detectors,
    }

    def __init__(self, start: GameStarted) -> None:
        self._ground = walking_map(start.map)
        self._dispatch = Dispatch()
        self._leader = Leader()
        self._behaviours = Behaviours(self.behaviours, start)

    def play(self, turn: Turn) -> Orders:
        self._dispatch.begin(turn.snapshot.loop)
        field = Battlefield(turn, self._ground, self._leader, self._dispatch)
        self._behaviours.act(field, field.loop)
        return Orders(self._dispatch.commands(), tuple(sorted(field.claimed)))
