"""Outcome: was a game won in which the advice was applied?"""

from actors.runtime import Context
from protocol.advice import Ruling, Status
from protocol.consultation import Answered
from protocol.game import GameEnded, Result
from protocol.trust import Dimension, Evidence, Subject

OUTCOMES = {Result.VICTORY: 1.0, Result.TIE: 0.5, Result.DEFEAT: 0.0}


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
