"""The actor that tracks whether each piece of advice was followed, and resolves it once."""

from dataclasses import dataclass

from actors.analysis.macro import supply_margin
from actors.coach.changes import before_and_after
from actors.coach.predicates import account, fulfilment, obstacle, outcome_of
from actors.coach.progress import Progress, Tracker
from actors.runtime import Context
from protocol.coaching import (
    CoachCommand,
    Declined,
    Domain,
    Judged,
    JudgeRequest,
    Outcome,
    Resolution,
    Topic,
    Verdict,
)
from protocol.game import GameEnded, GameStarted
from protocol.snapshot import Snapshot
from protocol.tick import Situation

VERDICTS = {
    Verdict.COMPLIED: Outcome.ENDORSED,
    Verdict.PARTIALLY: Outcome.PARTIAL,
    Verdict.IGNORED: Outcome.CHALLENGED,
    None: Outcome.NEUTRAL,
}
JUDGE_PATIENCE_S = 60  # For a judge that has died.


@dataclass
class Commitment:
    command: CoachCommand
    opened: Progress | None  # The first moment at which the player had the advice.
    best: float = 0


class Commitments:
    """A commitment is open, or in flight to the judge, or gone: never two of these.

    With `waits_for_judge`, newer advice does not replace one that the judge is being paid for.
    """

    def __init__(self, *, waits_for_judge: bool = False) -> None:
        self._waits_for_judge = waits_for_judge
        self._start: GameStarted | None = None
        self._tracker = Tracker()
        self._now: Progress | None = None
        self._open: dict[Domain, Commitment] = {}
        self._in_flight: dict[str, CoachCommand] = {}
        self._over = False

    def receive(
        self,
        message: GameStarted | Situation | CoachCommand | Declined | Judged | GameEnded,
        ctx: Context,
    ) -> None:
        match message:
            case GameStarted():
                self._start = message
            case CoachCommand():
                self._commit(message, ctx)
            case Situation():
                self._now = self._tracker.see(message.snapshot)
                for commitment in list(self._open.values()):
                    self._check(commitment, self._now, ctx)
            case Declined():
                for command in [each for each in self._pending() if each.id == message.id]:
                    self._end(command, Outcome.DECLINED, "the player said no", ctx)
            case Judged() if message.correlation_id in self._in_flight:
                command = self._in_flight[message.correlation_id]
                self._end(command, VERDICTS[message.verdict], message.why, ctx)
            case GameEnded():
                self._over = True
                for command in self._pending():
                    self._end(command, Outcome.WITHDRAWN, "the game ended", ctx)

    def _commit(self, command: CoachCommand, ctx: Context) -> None:
        if self._over:
            self._end(command, Outcome.WITHDRAWN, "the game ended", ctx)
            return
        for older in self._pending():
            is_kept = self._waits_for_judge and older.id in self._in_flight
            if older.domain is command.domain and not is_kept:
                self._end(older, Outcome.SUPERSEDED, "newer advice replaced it", ctx)
        up_to_date = self._now and self._now.loop >= command.loop
        self._open[command.domain] = Commitment(command, self._now if up_to_date else None)

    def _check(self, commitment: Commitment, now: Progress, ctx: Context) -> None:
        command, predicate = commitment.command, commitment.command.predicate
        opened = commitment.opened = commitment.opened or now
        closed = now.loop >= opened.loop + command.window
        if predicate is None:
            if closed:
                self._refer(command, opened, now, ctx)
            return
        best = commitment.best = max(commitment.best, fulfilment(predicate, opened, now))
        if best < 1 and closed and (why := _excuse(command, now.snapshot)):
            self._end(command, Outcome.WITHDRAWN, why, ctx)
        elif best >= 1 or closed:
            self._end(command, outcome_of(best), account(predicate, best, opened, now), ctx)

    def _refer(self, command: CoachCommand, opened: Progress, now: Progress, ctx: Context) -> None:
        evidence = before_and_after(opened, now, self._start.map if self._start else None)
        del self._open[command.domain]
        self._in_flight[command.id] = command
        ctx.send(JudgeRequest(command.id, command.text, evidence, game=command.game))
        silence = Judged(command.id, None, "the judge did not answer", game=command.game)
        ctx.later(JUDGE_PATIENCE_S, silence)

    def _pending(self) -> list[CoachCommand]:
        return [*self._in_flight.values(), *(each.command for each in self._open.values())]

    def _end(self, command: CoachCommand, outcome: Outcome, detail: str, ctx: Context) -> None:
        if not self._in_flight.pop(command.id, None):
            self._open.pop(command.domain, None)
        loop = max(command.loop, self._now.loop if self._now else 0)
        ctx.send(Resolution(command, outcome, loop, detail, game=command.game))


def _excuse(command: CoachCommand, state: Snapshot) -> str | None:
    """Why advice that was not followed is no evidence, if so. A calldown gives supply too."""
    margin = supply_margin(state.score.mineral_income + state.score.gas_income)
    if command.topic is Topic.SUPPLY and state.supply_left >= margin:
        return "supply was no longer short"
    return obstacle(command.predicate, state) if command.predicate else None
