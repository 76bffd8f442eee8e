"""The ledger as a person reads it: a row for each advisor and source."""

from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from msgspec import Struct

from actors.advisory.advisor import subject_of
from actors.config.advisors import AdvisorFile
from actors.trust.ledger import Ledger
from actors.trust.phases import assess, tries
from protocol.advice import RULES
from protocol.trust import Standing, Tally, TrustPhase


class Row(Struct, frozen=True, kw_only=True):
    name: str
    role: str
    source: str
    phase: TrustPhase
    reason: str
    observations: int
    tries: int
    latency: float | None
    quality: float | None
    outcome: float | None
    fit: dict[str, float | None]

    @property
    def scores(self) -> tuple[float | None, ...]:
        return self.latency, self.quality, self.outcome


def overview(
    ledger: Path, world: str, advisors: Sequence[AdvisorFile], *, only_these: bool = False
) -> list[Row]:
    """Each advisor as it last played, or with `only_these`, as its file now stands."""
    with closing(Ledger(ledger if ledger.exists() else None, world)) as opened:
        recorded = opened.standings()
    if only_these:
        recorded = tuple(each for each in recorded if _is_current(each, advisors))
    untried = (Standing(subject_of(advisor)) for advisor in advisors)
    newest = {(each.subject.name, each.subject.source): each for each in (*untried, *recorded)}
    return [_row(newest[key]) for key in sorted(newest)]


def _is_current(standing: Standing, advisors: Sequence[AdvisorFile]) -> bool:
    model_id = None if standing.subject.source == RULES else standing.subject.source
    return any(subject_of(advisor, model_id) == standing.subject for advisor in advisors)


def _row(standing: Standing) -> Row:
    phase, reason = assess(standing)
    return Row(
        name=standing.subject.name,
        role=standing.subject.role,
        source=standing.subject.source,
        phase=phase,
        reason=reason,
        observations=standing.latency.count + standing.quality.count + standing.outcome.count,
        tries=tries(standing),
        latency=_score(standing.latency),
        quality=_score(standing.quality),
        outcome=_score(standing.outcome),
        fit={situation: _score(tally) for situation, tally in sorted(standing.fit.items())},
    )


def _score(tally: Tally) -> float | None:
    return round(tally.mean(), 3) if tally.count else None
