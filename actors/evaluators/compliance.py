"""The compliance evaluator: a voice earns trust for what the player would not have done anyway."""

from bisect import bisect_left
from collections import deque
from statistics import fmean

from actors.coach.predicates import fulfilment, outcome_of
from actors.coach.progress import Progress, Tracker
from actors.evaluators.base_rates import tournament_rate
from actors.runtime import Context
from protocol.coaching import COMPLIANCE, CoachCommand, CountDelta, Resolution, Topic
from protocol.llm import COACH
from protocol.tick import Situation
from protocol.trust import Dimension, Evidence

SAMPLE_LOOPS = 112
SAMPLES = 24  # Two minutes.


class ComplianceEvaluator:
    """Evidence is 0.5 for doing what was to be expected, and moves by half of the surprise."""

    def __init__(self) -> None:
        self._tracker = Tracker()
        self._history: deque[Progress] = deque(maxlen=SAMPLES)
        self._expected: dict[str, float] = {}

    def receive(self, message: Situation | CoachCommand | Resolution, ctx: Context) -> None:
        match message:
            case Situation():
                if not self._history or message.loop >= self._history[-1].loop + SAMPLE_LOOPS:
                    self._history.append(self._tracker.see(message.snapshot))
            case CoachCommand() if message.topic is not Topic.BUILD:  # No voice words those.
                self._expected[message.id] = max(tournament_rate(message), self._habit(message))
            case Resolution(command=command, outcome=outcome) if command.id in self._expected:
                expected = self._expected.pop(command.id)
                if outcome in COMPLIANCE:
                    credit = 0.5 + (COMPLIANCE[outcome] - expected) / 2
                    ctx.send(
                        Evidence(command.voice, Dimension.QUALITY, credit, COACH, game=command.game)
                    )

    def _habit(self, command: CoachCommand) -> float:
        """How the same command would have scored at each moment of the last two minutes."""
        if not isinstance(command.predicate, CountDelta):
            return 0
        history, scores = list(self._history), []
        for before in history:
            end = bisect_left(history, before.loop + command.window, key=lambda each: each.loop)
            if end < len(history):
                share = fulfilment(command.predicate, before, history[end])
                scores.append(COMPLIANCE[outcome_of(share)])
        return fmean(scores) if scores else 0
