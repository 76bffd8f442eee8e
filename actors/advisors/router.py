"""The router turns moments into questions: one in flight a role, to the advisor it trusts."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from random import Random

from actors.advisors.advisor import Advisor, address, subject_of
from actors.advisors.duties import DUTIES
from actors.advisors.folder import Roster, reread
from actors.advisors.schema import AdvisorFile
from actors.analysis.arc import Arc
from actors.analysis.features import features_of
from actors.analysis.queue import Queue
from actors.analysis.summary import summarise
from actors.llm.models import Model
from actors.runtime import Context
from actors.trust.choice import disposition_prior
from actors.trust.speakers import choose_speaker
from protocol.advice import Role
from protocol.clock import loops
from protocol.consultation import Answered, Hired, Question, Waiting
from protocol.game import GameEnded, GameStarted
from protocol.message import ActorFailed, Notice
from protocol.moments import Moment, MomentKind
from protocol.tick import Situation
from protocol.trust import Standing, Standings, Subject

COOLDOWN = {Role.CRISIS: loops(10), Role.STRATEGIC: loops(30), Role.ECONOMIC: loops(20)}
# A moment that finds its role busy waits this long for its turn.
PATIENCE = {Role.CRISIS: loops(5), Role.STRATEGIC: loops(30), Role.ECONOMIC: loops(10)}
# The time to strike is often one at which nothing happens, so strategy is looked at even then.
LULL = loops(40)


@dataclass
class Desk:
    """One role's advisors, and the question that it has open or is about to ask."""

    advisors: dict[Subject, AdvisorFile]
    queue: Queue[Moment]
    question: Question | None = None
    passed: list[str] = field(default_factory=list)


class Router:
    def __init__(
        self,
        advisors: Sequence[AdvisorFile],
        model: Model | None = None,
        *,
        seed: int = 0,
        roster: Roster | None = None,
        uniform: bool = False,
        fallback: bool = True,
    ) -> None:
        self._model = model
        self._roster = roster
        self._desks = {
            role: Desk(self._serving(role, advisors), Queue(DUTIES[role], PATIENCE[role]))
            for role in Role
        }
        self._quarantined: set[str] = set()
        self._standings: tuple[Standing, ...] = ()
        self._random = Random(seed)
        self._uniform = uniform
        self._fallback = fallback
        self._serial = count(1)
        self._arc = Arc()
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
                for desk in self._desks.values():
                    _tell_flaws(desk.advisors.values(), ctx)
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
        self._arc.add(moment)
        for desk in self._desks.values():
            desk.queue.note(moment)

    def _notice_a_lull(self, now: Situation) -> None:
        if now.loop >= self._lull_at:
            text = "Nothing new has happened. Is the plan still right?"
            lull = Moment(MomentKind.LULL, now.loop, text, self._arc.phase, game=now.game)
            self._desks[Role.STRATEGIC].queue.note(lull)

    def _consult(self, role: Role, now: Situation, ctx: Context) -> None:
        desk = self._desks[role]
        if desk.question is None and (moment := desk.queue.take(now.loop)):
            if role is Role.STRATEGIC:
                self._lull_at = now.loop + LULL
            desk.passed = []
            self._follow_edits(role, now.game, ctx)
            self._choose_and_ask(desk, moment, now, ctx)

    def _follow_edits(self, role: Role, game: str, ctx: Context) -> None:
        """Only for a role with no question open, so that no advisor is replaced in mid-answer."""
        if (before := self._roster) is None:
            return
        self._roster, desk = reread(before), self._desks[role]
        for complaint in (c for c in self._roster.complaints if c not in before.complaints):
            ctx.send(Notice(complaint))
        advisors = self._serving(role, self._roster.advisors)
        for new in (each for each in advisors.values() if each not in desk.advisors.values()):
            self._quarantined.discard(address(new.name))
            ctx.spawn(address(new.name), partial(Advisor, new, self._model))
            ctx.send(Hired(new.name, new.latency_limit_s, new.horizon_loops, game=game))
            ctx.send(Notice(f"The advisor {new.name} now follows its edited file."))
            _tell_flaws([new], ctx)
        desk.advisors = advisors

    def _serving(self, role: Role, advisors: Sequence[AdvisorFile]) -> dict[Subject, AdvisorFile]:
        model_id = self._model.id_for(role) if self._model else None
        return {subject_of(each, model_id): each for each in advisors if each.role is role}

    def _choose_and_ask(self, desk: Desk, moment: Moment, now: Situation, ctx: Context) -> None:
        temper = features_of(now, moment).enemy_temper
        priors = {
            subject: disposition_prior(advisor.disposition.risk, temper)
            for subject, advisor in desk.advisors.items()
            if advisor.name not in desk.passed and address(advisor.name) not in self._quarantined
        }
        if priors:
            chosen, reasons = choose_speaker(
                priors, self._standings, temper, self._random, uniform=self._uniform
            )
            self._ask(desk, chosen, moment, reasons, ctx)

    def _ask(
        self, desk: Desk, subject: Subject, moment: Moment, reasons: tuple[str, ...], ctx: Context
    ) -> None:
        if self._start is None or (now := self._now) is None:
            return
        features, summary = features_of(now, moment), summarise(self._start, now, self._arc)
        id = f"{now.loop}-{next(self._serial)}"
        desk.question = Question(
            id, subject, now.loop, moment, features, summary, reasons, game=now.game
        )
        ctx.send(desk.question, to=address(subject.name))

    def _follow_up(self, answer: Answered, ctx: Context) -> None:
        question = answer.question
        role = Role(question.subject.role)
        desk = self._desks[role]
        if desk.question is None or desk.question.id != question.id:
            return
        desk.question = None
        if answer.advice or (answer.fault and not self._fallback):
            desk.queue.free_at = question.loop + COOLDOWN[role]
        elif answer.fault:
            reasons = (f"the stand-in for its model, which failed ({answer.fault})",)
            its_rules = subject_of(desk.advisors[question.subject])
            self._ask(desk, its_rules, question.moment, reasons, ctx)
        elif self._now:
            desk.passed.append(question.subject.name)
            self._choose_and_ask(desk, question.moment, self._now, ctx)

    def _write_off(self, failure: ActorFailed) -> None:
        for desk in self._desks.values():
            if desk.question and address(desk.question.subject.name) == failure.actor:
                desk.question = None
        if failure.quarantined:
            self._quarantined.add(failure.actor)

    def _report_waiting(self, game: str, ctx: Context) -> None:
        waiting = sum(desk.question is not None for desk in self._desks.values())
        if waiting != self._waiting:
            self._waiting = waiting
            ctx.send(Waiting(waiting, game=game))


def _tell_flaws(advisors: Iterable[AdvisorFile], ctx: Context) -> None:
    for advisor in advisors:
        for flaw in advisor.flaws:
            ctx.send(Notice(flaw.notice))
