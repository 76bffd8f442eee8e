"""The actor that gives a plugin its turns."""

from collections.abc import Callable
from functools import cache
from typing import Protocol

from actors.runtime import Context
from protocol.game import GameStarted
from protocol.intel import Intel
from protocol.plan import Plan
from protocol.tick import Command, Orders, Stage, Turn, TurnPlayed

NUMBER = (float, int)
OUTPUTS = {
    Stage.SCOUTING: Intel,
    Stage.STRATEGY: Plan,
    Stage.TACTICS: Orders,
    Stage.ECONOMICS: Orders,
}


class Plugin(Protocol):
    def play(self, turn: Turn) -> Intel | Plan | Orders: ...


PluginClass = Callable[[GameStarted], Plugin]


class PluginActor:
    foreign = True

    def __init__(self, stage: Stage, plugin_class: PluginClass) -> None:
        self._stage = stage
        self._plugin_class = plugin_class
        self._plugin: Plugin | None = None

    def receive(self, message: GameStarted | Turn, ctx: Context) -> None:
        if isinstance(message, GameStarted):
            self._plugin = self._plugin_class(message)
            return
        if self._plugin is None:
            raise RuntimeError("the plugin did not start")
        output = self._plugin.play(message)
        if not isinstance(output, expected := OUTPUTS[self._stage]):
            raise TypeError(f"play() returned {type(output).__name__}, not {expected.__name__}")
        for command in output.commands if isinstance(output, Orders) else ():
            _check(command)
        ctx.send(TurnPlayed(self._stage, message.snapshot.loop, output, game=message.game))


def _check(command: Command) -> None:
    """A malformed command fails here, as the plugin's fault, rather than in the game's driver."""
    if not (
        isinstance(command, Command)
        and isinstance(command.unit, int)
        and _is_target(command.target)
    ):
        raise TypeError(f"not a valid command: {command!r}")
    if command.ability not in _abilities():
        raise ValueError(f"there is no ability {command.ability!r}")


def _is_target(target: object) -> bool:
    match target:
        case (x, y):
            return isinstance(x, NUMBER) and isinstance(y, NUMBER)
    return target is None or isinstance(target, int)


@cache
def _abilities() -> frozenset[str]:
    from sc2.ids.ability_id import AbilityId  # Slow to import, and a replay gives no orders.

    return frozenset(AbilityId.__members__)
