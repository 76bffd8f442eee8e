"""Evidence that takes no judgement: was the answer in time, and was the game won?"""

from collections.abc import Sequence

from actors.asking.latency import score_latency
from actors.config.advisors import AdvisorFile
from actors.runtime import Context
from protocol.advice import Ruling, Status
from protocol.consultation import Answered, Hired
from protocol.game import GameEnded, Result
from protocol.trust import Dimension, Evidence, Subject

OUTCOMES = {Result.VICTORY: 1.0, Result.TIE: 0.5, Result.DEFEAT: 0.0}


class LatencyEvaluator:
    def __init__(self, advisors: Sequence[AdvisorFile]) -> None:
        self._limits = {advisor.name: advisor.latency_limit_s for advisor in advisors}

    def receive(self, answer: Answered | Hired, ctx: Context) -> None:
        if isinstance(answer, Hired):
            self._limits[answer.name] = answer.latency_limit_s
        elif answer.advice or answer.fault:  # With neither, it had nothing to say.
            subject, id = answer.question.subject, answer.question.id
            late = answer.latency_s > self._limits[subject.name]
            score_latency(subject, answer.fault, ctx, game=answer.game, late=late, about=id)


class OutcomeEvaluator:
    def __init__(self) -> None:
        self._unruled: dict[str, Subject] = {}
        self._heeded: set[Subject] = set()

    def receive(self, message: Answered | Ruling | GameEnded, ctx: Context) -> None:
        match message:
            case Answered() if message.advice:
                self._unruled[message.advice.id] = message.question.subject
            case Ruling() if subject := self._unruled.pop(message.advice.id, None):
                if message.status is Status.APPLIED:
                    self._heeded.add(subject)
            case GameEnded(result=result, game=game):
                for subject in sorted(self._heeded) if result in OUTCOMES else ():
                    ctx.send(Evidence(subject, Dimension.OUTCOME, OUTCOMES[result], game=game))
                self._heeded.clear()
