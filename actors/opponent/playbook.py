"""The archetypes, and which of them a finished stretch of a game belongs to."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from actors.opponent.observed_build import ObservedBuild, PhaseWindow
from actors.opponent.signs import Pattern
from protocol.advice import Directive
from protocol.catalogue import Race
from protocol.moments import Phase
from protocol.playbook import Style


class Answer(NamedTuple):
    """What one race does about an archetype. `strong` and `weak` name that race's archetypes."""

    say: str
    directive: Directive
    strong: tuple[str, ...]
    weak: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Archetype:
    name: str
    title: str
    race: Race
    phase: Phase
    style: Style
    summary: str
    signature: tuple[Pattern, ...]  # Any one of them, with hindsight and no fog.
    tells: tuple[Pattern, ...]  # Any one of them, in what has been seen so far.
    transitions: tuple[str, ...]
    counters: Mapping[Race, Answer]


class Playbook(dict[str, Archetype]):
    """By name, in order of precedence."""

    def __init__(self, archetypes: Iterable[Archetype]) -> None:
        super().__init__((each.name, each) for each in archetypes)

    def of(self, race: Race, phase: Phase) -> list[Archetype]:
        return [each for each in self.values() if each.race is race and each.phase is phase]

    def label(self, observed: ObservedBuild, window: PhaseWindow) -> str | None:
        for archetype in self.of(observed.race, window.phase):
            if any(pattern.holds(observed, window) for pattern in archetype.signature):
                return archetype.name
        return None
