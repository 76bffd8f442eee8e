"""The simulated student: the bot with lapses of attention, which advice can end."""

from collections import deque
from collections.abc import Mapping
from random import Random

from msgspec.structs import replace

from actors.room import Room
from protocol.advice import RULES, Advice, Directive, Expansion, Role, Stance
from protocol.builds import Build
from protocol.catalogue import MADE_WITH, PRODUCTS, UNITS, UPGRADES, Category
from protocol.clock import loops
from protocol.coaching import (
    CHRONO,
    ArmyMoves,
    CoachCommand,
    CountDelta,
    Expands,
    Kills,
    Topic,
    UnitsNear,
)
from protocol.snapshot import Snapshot
from protocol.strategy import StrategyFile
from protocol.tick import Command

USUAL_OBEDIENCE = 0.7
FIRST_LAPSE = loops(60)
ATTENTION_S = (15, 60)
LAPSE_S = (50, 100)
OPENING_SUPPLY = 40
RESEARCH = "research"
WORKERS = {name for name, unit in UNITS.items() if unit.category is Category.WORKER}
HABITS = (
    Category.SUPPLY,
    Category.WORKER,
    Category.ARMY,
    Category.PRODUCTION,
    Category.TOWNHALL,
    RESEARCH,
    CHRONO,
)


class Student:
    """`room` runs the plugins. `obedience` is the chance of following each voice, by name."""

    def __init__(self, room: Room, obedience: Mapping[str, float], *, seed: int) -> None:
        self.room = room
        self._obedience = obedience
        self._will = Random(f"will {seed}")
        self._attention = Random(f"attention {seed}")
        self._steps: deque[CoachCommand] = deque()
        self._lapses = {habit: self._next_lapse(FIRST_LAPSE) for habit in HABITS}

    def play(self, snapshot: Snapshot) -> list[Command]:
        loop = snapshot.loop
        is_walking = any(WORKERS.intersection(PRODUCTS[name].made_by) for name in snapshot.ordered)
        if self._steps and not is_walking:  # New advice would call the builder back.
            self._follow(replace(self._steps.popleft(), loop=loop))
        for habit, lapse in self._lapses.items():
            if loop >= lapse.stop:
                self._lapses[habit] = self._next_lapse(loop)
        forgotten = {habit for habit, lapse in self._lapses.items() if loop in lapse}
        return [
            command
            for command in self.room.tick(snapshot)
            if _habit_behind(MADE_WITH.get(command.ability, command.ability)) not in forgotten
        ]

    def hear(self, command: CoachCommand) -> None:
        """The student cannot read: it acts on the predicate, and so on no advice without one."""
        if self._will.random() >= self._obedience.get(command.voice.name, USUAL_OBEDIENCE):
            return
        if command.topic is Topic.BUILD:
            self._steps.append(command)
        else:
            self._follow(command)

    def _follow(self, command: CoachCommand) -> None:
        match command.predicate:
            case CountDelta(products=(name, *_)):
                self._attend_to(_habit_behind(name), command)
                if name in UNITS and UNITS[name].needs_power:  # It may take a Pylon.
                    self._attend_to(Category.SUPPLY, command)
                directive = _directive_for(name)
            case Expands():
                self._attend_to(Category.TOWNHALL, command)
                directive = Directive(expand=Expansion.NOW)
            case ArmyMoves(retreat=False):
                directive = Directive(stance=Stance.ATTACK)
            case ArmyMoves() | UnitsNear(army_only=True) | Kills():
                directive = Directive(stance=Stance.DEFEND)
            case _:
                return
        role, voice = Role[command.urgency], command.voice.name
        self.room.send(
            Advice(command.id, voice, role, RULES, command.loop, directive, "", game=self.room.game)
        )

    def _attend_to(self, habit: str, command: CoachCommand) -> None:
        if habit in self._lapses:
            self._lapses[habit] = self._next_lapse(command.loop + command.window)

    def _next_lapse(self, after: int) -> range:
        begins = after + loops(self._attention.uniform(*ATTENTION_S))
        return range(begins, begins + loops(self._attention.uniform(*LAPSE_S)))


def after_the_build(strategy: StrategyFile, build: Build) -> StrategyFile:
    """A student who practises a build has no opening of its own, and must be told each step."""
    ends_at = max(OPENING_SUPPLY, *(step.supply or 0 for step in build.steps))
    steps = tuple(replace(step, supply=max(step.supply, ends_at + 1)) for step in strategy.steps)
    return replace(strategy, steps=steps, guard={})


def _habit_behind(name: str) -> str:
    if name in UNITS:
        return UNITS[name].category
    return RESEARCH if name in UPGRADES else CHRONO if CHRONO in name else name


def _directive_for(name: str) -> Directive:
    """Workers and Chrono Boost need none: attention is enough."""
    if name in UPGRADES:
        return Directive(upgrade=name)
    if name not in UNITS or UNITS[name].category is Category.WORKER:
        return Directive()
    return Directive(build=name) if UNITS[name].is_structure else Directive(units=(name,))
