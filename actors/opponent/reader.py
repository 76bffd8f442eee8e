"""The actor that classifies the enemy build after the tick, and announces each change."""

from actors.opponent.build_tracker import BuildTracker
from actors.opponent.cascade import Cascade, Guess
from actors.opponent.classifier_models import ClassifierModels
from actors.opponent.llm_classifier import ClassifyReply, ClassifyRequest
from actors.opponent.observed_build import ObservedBuild, PhaseWindow, title_of
from actors.runtime import Context
from protocol.catalogue import Race
from protocol.clock import loops, timestamp
from protocol.game import GameStarted
from protocol.pace import USUAL_WORKERS, Pace
from protocol.playbook import CONFIDENT, UNKNOWN, OpponentRead, Read, Tier
from protocol.tick import Situation

READ_EVERY = loops(1)
REREAD_EVERY = loops(5)  # With nothing new seen, when only the clock can change a read.
FIRST_LLM_REQUEST = loops(120)  # Before this, there is nothing for a model to go on either.
LLM_REQUEST_EVERY = loops(90)
NEWSWORTHY = 0.05


class OpponentReader:
    def __init__(self, classifiers: ClassifierModels) -> None:
        self._classifiers = classifiers
        self._start: GameStarted | None = None
        self._pace: Pace | None = None
        self._case: tuple[BuildTracker, Cascade] | None = None
        self._announced = Read()
        self._llm_reply: ClassifyReply | None = None
        self._read_at = self._reread_at = 0
        self._clues_read = 0
        self._ask_llm_at = FIRST_LLM_REQUEST

    def receive(self, message: GameStarted | Situation | ClassifyReply, ctx: Context) -> None:
        match message:
            case GameStarted():
                self._start = message
                self._classifiers.warm_up()
            case ClassifyReply():
                self._llm_reply = message
                self._read_at = self._reread_at = 0
            case Situation() if self._start:
                self._follow(self._start, message, ctx)

    def _follow(self, start: GameStarted, now: Situation, ctx: Context) -> None:
        # A reader that starts late sees more workers than the game began with.
        pace = self._pace = self._pace or Pace(
            min(now.snapshot.workers or USUAL_WORKERS, USUAL_WORKERS)
        )
        race = start.enemy_race if now.intel.enemy_race is Race.UNKNOWN else now.intel.enemy_race
        if race is Race.UNKNOWN:
            return
        tracker, cascade = self._case = self._case or (
            BuildTracker(race, start.map),
            Cascade(self._classifiers, race, start.race, pace),
        )
        tracker.note(now)
        if now.loop < (self._read_at if tracker.clues > self._clues_read else self._reread_at):
            return
        self._read_at, self._reread_at = now.loop + READ_EVERY, now.loop + REREAD_EVERY
        self._clues_read = tracker.clues
        read = cascade.read(tracker.observed, now.loop)
        if read.archetype != UNKNOWN and not read.confident:
            self._ask_llm(tracker.observed, start.race, pace, now, ctx)
            read = self._llm_read(cascade, pace, now.loop) or read
        if is_news(read, self._announced):
            self._announced = read
            ctx.send(OpponentRead(now.loop, read, game=now.game))

    def _ask_llm(
        self, observed: ObservedBuild, ours: Race, pace: Pace, now: Situation, ctx: Context
    ) -> None:
        if now.loop < self._ask_llm_at:
            return
        self._ask_llm_at = now.loop + LLM_REQUEST_EVERY
        seen = tuple(
            f"{len(known)}x {title_of(kind)}, the first by {timestamp(known[0])}"
            for kind, known in observed.loops.items()
        )
        ctx.send(ClassifyRequest(now.loop, observed.race, ours, seen, pace, game=now.game))

    def _llm_read(self, cascade: Cascade, pace: Pace, loop: int) -> Read | None:
        """A model's confidence is not calibrated, so its answer counts as just confident."""
        reply = self._llm_reply
        if reply is None or loop >= reply.asked_loop + LLM_REQUEST_EVERY:
            return None
        archetype = self._classifiers.playbook[reply.archetype]
        if archetype.phase is not PhaseWindow.ending(pace.usual(loop)).phase:
            return None
        return cascade.explain(Guess(archetype, CONFIDENT, Tier.MODEL, reply.why))


def is_news(read: Read, last: Read) -> bool:
    changed = (read.archetype, read.confident) != (last.archetype, last.confident)
    return changed or abs(read.confidence - last.confidence) >= NEWSWORTHY
