"""The ledger as a person reads it: a row for each advisor and source, and for each strategy."""

from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

from msgspec import Struct

from actors.trust.ledger import Ledger, check, unsaved_files
from actors.trust.phases import assess, effect, tries
from actors.trust.strategies import strategy_record
from protocol.trust import STRATEGY, Standing, Tally, TrustPhase

FIT_WORTH_TELLING = 10  # Observations, in each of two situations.
FEW_GAMES = 5
CLEAR_DIFFERENCE = 0.1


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
    fit: dict[str, float]


class StrategyRow(Struct, frozen=True):
    name: str
    games: float
    won: float | None
    trust: float


def recorded(ledger: Path, world: str) -> tuple[Standing, ...]:
    """The standings in a ledger. Where there is no ledger, none is created."""
    if not (ledger.exists() or unsaved_files(ledger)):
        return ()
    check(ledger, world)
    with closing(Ledger(ledger, world)) as opened:
        return opened.standings()


def strategy_rows(standings: Iterable[Standing]) -> list[StrategyRow]:
    return [
        StrategyRow(each.subject.name, record.count, _share(each.outcome), record.mean())
        for each in sorted(standings, key=lambda each: each.subject)
        if each.subject.role == STRATEGY and (record := strategy_record(each))
    ]


def row_of(standing: Standing) -> Row:
    phase, reason = assess(standing)
    tallies = (standing.latency, standing.quality, standing.outcome)
    return Row(
        name=standing.subject.name,
        role=standing.subject.role,
        source=standing.subject.source,
        phase=phase,
        reason=" ".join([f"{reason[0].upper()}{reason[1:]}.", *_remarks(standing, phase)]),
        observations=round(sum(each.count for each in tallies)),
        tries=tries(standing),
        latency=_share(standing.latency),
        quality=round(standing.quality.mean(), 3) if standing.quality.count else None,
        outcome=_share(standing.outcome),
        fit={name: round(tally.mean(), 3) for name, tally in sorted(standing.fit.items())},
    )


def _remarks(standing: Standing, phase: TrustPhase) -> Iterable[str]:
    if phase is TrustPhase.BOOTSTRAP and standing.quality.count:
        yield f"So far {effect(standing)}."
    if phase is TrustPhase.EXCLUDED:
        yield "It is asked only on probation, or if its whole role is excluded."
    fit = {name: t.mean() for name, t in standing.fit.items() if t.weight >= FIT_WORTH_TELLING}
    ranked = sorted(fit, key=fit.__getitem__)
    if ranked and fit[best := ranked[-1]] - fit[worst := ranked[0]] >= CLEAR_DIFFERENCE:
        yield (
            f"It does better when the enemy's temper is {best} ({fit[best]:.2f}) "
            f"than {worst} ({fit[worst]:.2f})."
        )
    record = sorted(standing.record.items())
    if won := [f"{_share(t):.0%} against {race}" for race, t in record if t.weight >= FEW_GAMES]:
        yield f"With its advice we win {', '.join(won)}."


def _share(tally: Tally) -> float | None:
    return round(tally.total / tally.weight, 3) if tally.weight else None
