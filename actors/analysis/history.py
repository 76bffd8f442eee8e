"""The game's moments, summarised by phase for prompts."""

from collections import Counter, deque

from protocol.clock import timestamp
from protocol.moments import Moment, MomentKind, Phase

RECENT = 6
NOTABLE = {
    MomentKind.BATTLE_STARTED: "battles",
    MomentKind.BASE_UNDER_ATTACK: "attacks on us",
    MomentKind.WORKERS_LOST: "worker raids",
    MomentKind.ENEMY_EXPANSION: "enemy expansions",
    MomentKind.SUPPLY_BLOCK: "supply blocks",
}


class GameHistory:
    def __init__(self) -> None:
        self._phases: dict[Phase, Counter[str]] = {Phase.OPENING: Counter()}
        self._recent: deque[Moment] = deque(maxlen=RECENT)

    def add(self, moment: Moment) -> None:
        self._phases.setdefault(moment.phase, Counter())[moment.kind] += 1
        self._recent.append(moment)

    @property
    def phase(self) -> Phase:
        return next(reversed(self._phases))

    def story(self) -> str:
        return "; ".join(_phase_summary(phase, counts) for phase, counts in self._phases.items())

    def lately(self) -> list[str]:
        return [f"{timestamp(moment.loop)} {moment.text}" for moment in self._recent]


def _phase_summary(phase: Phase, counts: Counter[str]) -> str:
    events = [f"{name} {counts[kind]}" for kind, name in NOTABLE.items() if counts[kind]]
    return f"{phase.replace('_', ' ')} ({', '.join(events) or 'quiet'})"
