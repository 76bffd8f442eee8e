"""Outcome: was the game won? Rivals share a result by how much of their role's advice each gave."""

from collections import Counter

from actors.runtime import Context
from protocol.advice import Ruling, Status
from protocol.consultation import Answered
from protocol.game import GameEnded, Result
from protocol.trust import Dimension, Evidence, Subject

OUTCOMES = {Result.VICTORY: 1.0, Result.TIE: 0.5, Result.DEFEAT: 0.0}


class OutcomeEvaluator:
    def __init__(self) -> None:
        self._unruled: dict[str, Subject] = {}
        self._heeded: Counter[Subject] = Counter()
        self._enemy_race = ""

    def receive(self, message: Answered | Ruling | GameEnded, ctx: Context) -> None:
        match message:
            case Answered() if message.advice:
                self._unruled[message.advice.id] = message.question.subject
                self._enemy_race = message.question.features.enemy_race
            case Ruling() if subject := self._unruled.pop(message.advice.id, None):
                if message.status is Status.APPLIED:
                    self._heeded[subject] += 1
            case GameEnded(result=result, game=game):
                for subject in sorted(self._heeded) if result in OUTCOMES else ():
                    result_of = (subject, Dimension.OUTCOME, OUTCOMES[result], self._enemy_race)
                    ctx.send(Evidence(*result_of, weight=self._share(subject), game=game))
                self._heeded.clear()

    def _share(self, subject: Subject) -> float:
        in_role = sum(times for each, times in self._heeded.items() if each.role == subject.role)
        return self._heeded[subject] / in_role
