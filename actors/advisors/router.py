"""The router turns moments into questions: one in flight a role, to the advisor it trusts."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from random import Random

from actors.advisors.advisor import Advisor, address, subject_of
from actors.advisors.folder import AdvisorFolder, reread
from actors.advisors.schema import AdvisorFile
from actors.analysis.features import features_of
from actors.analysis.history import GameHistory
from actors.analysis.queue import NewsQueue
from actors.analysis.summary import summarise
from actors.llm.models import Model
from actors.runtime import Context
from actors.trust.choice import disposition_prior
from actors.trust.speakers import choose_speaker
from protocol.advice import Role
from protocol.clock import loops
from protocol.consultation import AdvisorReloaded, Answered, Question, Waiting
from protocol.game import GameEnded, GameStarted
from protocol.message import ActorFailed, Notice
from protocol.moments import Moment, MomentKind
from protocol.roles import ROLES
from protocol.tick import Situation
from protocol.trust import Standing, Standings, Subject

# The time to strike is often one at which nothing happens, so strategy is looked at even then.
LULL = loops(40)


@dataclass
class RoleState:
    """One role's advisors, and the question that it has open or is about to ask."""

    advisors: dict[Subject, AdvisorFile]
    queue: NewsQueue[Moment]
    question: Question | None = None
    passed: list[str] = field(default_factory=list)


class Router:
    def __init__(
        self,
        advisors: Sequence[AdvisorFile],
        model: Model | None = None,
        *,
        seed: int = 0,
        advisor_folder: AdvisorFolder | None = None,
        uniform: bool = False,
        fallback: bool = True,
    ) -> None:
        self._model = model
        self._advisor_folder = advisor_folder
        self._roles = {
            role: RoleState(
                self._serving(role, advisors),
                NewsQueue(ROLES[role].moments, ROLES[role].patience_loops),
            )
            for role in Role
        }
        self._quarantined: set[str] = set()
        self._standings: tuple[Standing, ...] = ()
        self._random = Random(seed)
        self._uniform = uniform
        self._fallback = fallback
        self._serial = count(1)
        self._history = GameHistory()
        self._start: GameStarted | None = None
        self._now: Situation | None = None
        self._waiting = 0
        self._lull_at = math.inf

    def receive(
        self,
        message: GameStarted | Situation | Moment | Answered | Standings | ActorFailed | GameEnded,
        ctx: Context,
    ) -> None:
        match message:
            case GameStarted():
                self._start = message
                for state in self._roles.values():
                    _tell_flaws(state.advisors.values(), ctx)
            case Situation():
                self._now = message
                self._notice_a_lull(message)
            case Moment():
                self._note(message)
            case Answered():
                self._follow_up(message, ctx)
            case Standings():
                self._standings = message.standings
            case ActorFailed():
                self._write_off(message)
            case GameEnded():
                self._start = None
        if self._start and self._now:
            for role in Role:
                self._consult(role, self._now, ctx)
            self._report_waiting(self._start.game, ctx)

    def _note(self, moment: Moment) -> None:
        self._history.add(moment)
        for state in self._roles.values():
            state.queue.note(moment)

    def _notice_a_lull(self, now: Situation) -> None:
        if now.loop >= self._lull_at:
            text = "Nothing new has happened. Is the plan still right?"
            lull = Moment(MomentKind.LULL, now.loop, text, self._history.phase, game=now.game)
            self._roles[Role.STRATEGIC].queue.note(lull)

    def _consult(self, role: Role, now: Situation, ctx: Context) -> None:
        state = self._roles[role]
        if state.question is None and (moment := state.queue.take(now.loop)):
            if role is Role.STRATEGIC:
                self._lull_at = now.loop + LULL
            state.passed = []
            self._follow_edits(role, now.game, ctx)
            self._choose_and_ask(state, moment, now, ctx)

    def _follow_edits(self, role: Role, game: str, ctx: Context) -> None:
        """Only for a role with no question open, so that no advisor is replaced in mid-answer."""
        if (before := self._advisor_folder) is None:
            return
        self._advisor_folder, state = reread(before), self._roles[role]
        for complaint in (c for c in self._advisor_folder.complaints if c not in before.complaints):
            ctx.send(Notice(complaint))
        advisors = self._serving(role, self._advisor_folder.advisors)
        for new in (each for each in advisors.values() if each not in state.advisors.values()):
            self._quarantined.discard(address(new.name))
            ctx.spawn(address(new.name), partial(Advisor, new, self._model))
            ctx.send(AdvisorReloaded(new.name, new.latency_limit_s, new.horizon_loops, game=game))
            ctx.send(Notice(f"The advisor {new.name} now follows its edited file."))
            _tell_flaws([new], ctx)
        state.advisors = advisors

    def _serving(self, role: Role, advisors: Sequence[AdvisorFile]) -> dict[Subject, AdvisorFile]:
        model_id = self._model.id_for(role) if self._model else None
        return {subject_of(each, model_id): each for each in advisors if each.role is role}

    def _choose_and_ask(
        self, state: RoleState, moment: Moment, now: Situation, ctx: Context
    ) -> None:
        temper = features_of(now, moment).enemy_temper
        priors = {
            subject: disposition_prior(advisor.disposition.risk, temper)
            for subject, advisor in state.advisors.items()
            if advisor.name not in state.passed and address(advisor.name) not in self._quarantined
        }
        if priors:
            chosen, reasons = choose_speaker(
                priors, self._standings, temper, self._random, uniform=self._uniform
            )
            self._ask(state, chosen, moment, reasons, ctx)

    def _ask(
        self,
        state: RoleState,
        subject: Subject,
        moment: Moment,
        reasons: tuple[str, ...],
        ctx: Context,
    ) -> None:
        if self._start is None or (now := self._now) is None:
            return
        features, summary = features_of(now, moment), summarise(self._start, now, self._history)
        id = f"{now.loop}-{next(self._serial)}"
        state.question = Question(
            id, subject, now.loop, moment, features, summary, reasons, game=now.game
        )
        ctx.send(state.question, to=address(subject.name))

    def _follow_up(self, answer: Answered, ctx: Context) -> None:
        question = answer.question
        role = Role(question.subject.role)
        state = self._roles[role]
        if state.question is None or state.question.id != question.id:
            return
        state.question = None
        if answer.advice or (answer.fault and not self._fallback):
            state.queue.free_at = question.loop + ROLES[role].cooldown_loops
        elif answer.fault:
            reasons = (f"the stand-in for its model, which failed ({answer.fault})",)
            its_rules = subject_of(state.advisors[question.subject])
            self._ask(state, its_rules, question.moment, reasons, ctx)
        elif self._now:
            state.passed.append(question.subject.name)
            self._choose_and_ask(state, question.moment, self._now, ctx)

    def _write_off(self, failure: ActorFailed) -> None:
        for state in self._roles.values():
            if state.question and address(state.question.subject.name) == failure.actor:
                state.question = None
        if failure.quarantined:
            self._quarantined.add(failure.actor)

    def _report_waiting(self, game: str, ctx: Context) -> None:
        waiting = sum(state.question is not None for state in self._roles.values())
        if waiting != self._waiting:
            self._waiting = waiting
            ctx.send(Waiting(waiting, game=game))


def _tell_flaws(advisors: Iterable[AdvisorFile], ctx: Context) -> None:
    for advisor in advisors:
        for flaw in advisor.flaws:
            ctx.send(Notice(flaw.notice))
