"""The archetypes, and which of them a finished stretch of a game belongs to."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from actors.opponent.observed_build import ARMY_VALUES, PHASE_LOOPS, ObservedBuild, PhaseWindow
from actors.opponent.signs import Pattern
from protocol.advice import Directive
from protocol.catalogue import Race
from protocol.clock import loops
from protocol.moments import Phase
from protocol.playbook import Read, Style, Tier

SHORTEST_PHASE = loops(90)  # A game that ends sooner in a phase has no label for it.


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

    @property
    def needs_research(self) -> bool:
        return all(any(sign.needs_research for sign in each.signs) for each in self.signature)

    @property
    def army(self) -> list[str]:
        """The fighting units that its signature calls for."""
        signs = (sign for each in self.signature for sign in each.signs if not sign.under)
        return [kind for sign in signs for kind in sign.kinds if kind in ARMY_VALUES]

    def read(self, against: Race, confidence: float, tier: Tier, because: str) -> Read:
        answer = self.counters[against]
        return Read(
            archetype=self.name,
            title=self.title,
            confidence=round(confidence, 3),
            tier=tier,
            phase=self.phase,
            style=self.style,
            because=because,
            response=answer.say,
            counter=answer.directive,
        )


class Label(NamedTuple):
    """An archetype, with the pattern of its signature that a stretch of a game met."""

    archetype: Archetype
    pattern: Pattern
    window: PhaseWindow


class Playbook(dict[str, Archetype]):
    """By name, in order of precedence."""

    def __init__(self, archetypes: Iterable[Archetype]) -> None:
        super().__init__((each.name, each) for each in archetypes)

    def of(self, race: Race, phase: Phase) -> list[Archetype]:
        return [each for each in self.values() if each.race is race and each.phase is phase]

    def strong_and_weak(self, answer: Answer) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """As units. One that is also recommended is not called weak."""
        strong, weak = (
            dict.fromkeys(kind for name in names for kind in self[name].army)
            for names in (answer.strong, answer.weak)
        )
        return (*strong,), tuple(k for k in weak if k not in (*strong, *answer.directive.units))

    def label(self, observed: ObservedBuild, window: PhaseWindow, length: int) -> Label | None:
        """The first that fits, with hindsight of a game that lasted `length` loops."""
        window = window._replace(end=min(window.end, length))
        for archetype in self.of(observed.race, window.phase):
            for pattern in archetype.signature:
                if pattern.holds(observed, window, length):
                    return Label(archetype, pattern, window)
        return None


def windows_reached(length: int) -> list[PhaseWindow]:
    """Each six minutes of a game that it lasted far enough into to be labelled."""
    starts = range(0, length - SHORTEST_PHASE + 1, PHASE_LOOPS)
    return [PhaseWindow.ending(start + PHASE_LOOPS) for start in starts]
