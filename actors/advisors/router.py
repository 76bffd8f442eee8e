"""The router turns moments into questions: one in flight a role, to the advisor it trusts."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from random import Random
from typing import Self

from msgspec.structs import replace

from actors.advisors.added_features import FeatureMeasured, FeatureValues
from actors.advisors.advisor import Advisor, address, subject_of
from actors.advisors.briefing import brief
from actors.advisors.folder_watcher import AdvisorsEdited
from actors.advisors.schema import AdvisorFile
from actors.analysis.features import features_of
from actors.analysis.history import GameHistory
from actors.analysis.queue import NewsQueue
from actors.directives.language import BUILT_IN, Language
from actors.directives.repertoire import repertoire_of
from actors.llm.models import Model
from actors.runtime import Context
from actors.trust.choice import disposition_prior
from actors.trust.phases import phase_of
from actors.trust.speakers import choose_speaker
from actors.trust.wins import Favour
from protocol.cases import StrategyChosen
from protocol.clock import loops
from protocol.consultation import AdvisorReloaded, Answered, Question, Waiting
from protocol.features import Features, Repertoire
from protocol.game import GameEnded, GameStarted
from protocol.message import ActorFailed, Notice
from protocol.moments import Moment, MomentKind
from protocol.roles import RoleSpec
from protocol.tick import Situation
from protocol.trust import Standing, Standings, Subject, TrustPhase

# The time to strike or to grow is often one at which nothing happens.
LULL = loops(40)
# One order to attack that a rival soon calls off shows nothing, so a trial lasts for this long.
TRIAL = loops(150)


@dataclass
class RoleState:
    """One role's advisors, and the question that it has open or is about to ask."""

    spec: RoleSpec
    advisors: dict[Subject, AdvisorFile]
    queue: NewsQueue[Moment]
    question: Question | None = None
    passed: list[str] = field(default_factory=list)
    lull_at: float = math.inf
    on_trial: Subject | None = None
    trial_ends: int = 0


class Router:
    def __init__(
        self,
        advisors: Sequence[AdvisorFile],
        model: Model | None = None,
        *,
        seed: int = 0,
        language: Language = BUILT_IN,
        opponent: str = "",
        uniform: bool = False,
        fallback: bool = True,
    ) -> None:
        self._model = model
        self._language = language
        self._opponent = opponent
        self._files = advisors  # As they were last read.
        self._roles = {
            role.name: RoleState(
                role, self._serving(role), NewsQueue(role.moments, role.patience_loops)
            )
            for role in language.roles
        }
        self._added = FeatureValues(language.features)
        self._quarantined: set[str] = set()
        self._unasked: set[str] = set()
        self._standings: tuple[Standing, ...] = ()
        self._random = Random(seed)
        self._favour = Favour(self._random)
        self._uniform = uniform
        self._fallback = fallback
        self._serial = count(1)
        self._history = GameHistory()
        self._start: GameStarted | None = None
        self._now: Situation | None = None
        self._strategies: list[Repertoire] = []  # As memory chose them.
        self._waiting = 0
        self._news_at = -1

    def receive(
        self,
        message: GameStarted
        | Situation
        | Moment
        | Answered
        | Standings
        | StrategyChosen
        | AdvisorsEdited
        | FeatureMeasured
        | ActorFailed
        | GameEnded,
        ctx: Context,
    ) -> None:
        match message:
            case GameStarted():
                self._start = message
                _tell_flaws(self._files, ctx)
            case Situation():
                self._now = message
                self._notice_a_lull(message)
            case Moment():
                self._note(message, ctx)
            case Answered():
                self._follow_up(message, ctx)
            case Standings():
                self._standings = message.standings
            case StrategyChosen():
                self._strategies.append(repertoire_of(message.strategy))
            case AdvisorsEdited():
                self._files = message.advisors
            case FeatureMeasured():
                self._added.note(message)
            case ActorFailed():
                self._write_off(message)
            case GameEnded():
                self._start = None
        self._consult_all(ctx)

    def take_over(self, old: Self) -> None:
        self._files = old._files

    def _note(self, moment: Moment, ctx: Context) -> None:
        if moment.kind not in BUILT_IN.moments:  # Its sender need not know the phase.
            moment = replace(moment, phase=self._history.phase)
            if moment.kind not in self._language.moments and moment.kind not in self._unasked:
                self._unasked.add(moment.kind)
                ctx.send(Notice(f"No role is asked about '{moment.kind}': see setup.moment."))
        self._news_at = moment.loop
        self._history.add(moment)
        for role in self._roles.values():
            if role.lull_at == math.inf:  # Nothing is quiet before the first news of the game.
                role.lull_at = moment.loop + LULL
            role.queue.note(moment)

    def _notice_a_lull(self, now: Situation) -> None:
        for role in self._roles.values():
            if now.loop >= role.lull_at and MomentKind.LULL in role.spec.moments:
                text = "Nothing new has happened. Is the plan still right?"
                phase = self._history.phase
                role.queue.note(Moment(MomentKind.LULL, now.loop, text, phase, game=now.game))

    def _consult_all(self, ctx: Context) -> None:
        if not (self._start and (now := self._now)):
            return
        # Added features are measured beside us. News waits for them, but only within its tick.
        if now.loop > self._news_at or self._added.have_reached(now.loop):
            for role in self._roles.values():
                self._consult(role, now, ctx)
        self._report_waiting(self._start.game, ctx)

    def _consult(self, role: RoleState, now: Situation, ctx: Context) -> None:
        if role.question is None and (moment := role.queue.take(now.loop)):
            role.lull_at = now.loop + LULL
            role.passed = []
            self._follow_edits(role, now.game, ctx)
            self._choose_and_ask(role, moment, now, ctx)

    def _follow_edits(self, role: RoleState, game: str, ctx: Context) -> None:
        """Only for a role with no question open, so that no advisor is replaced in mid-answer."""
        advisors = self._serving(role.spec)
        for new in (each for each in advisors.values() if each not in role.advisors.values()):
            self._quarantined.discard(address(new.name))
            ctx.spawn(address(new.name), partial(Advisor, new, self._model, self._language))
            ctx.send(AdvisorReloaded(new.name, new.latency_limit_s, new.horizon_loops, game=game))
            ctx.send(Notice(f"The advisor {new.name} now follows its edited file."))
            _tell_flaws([new], ctx)
        role.advisors = advisors

    def _serving(self, role: RoleSpec) -> dict[Subject, AdvisorFile]:
        model_id = self._model.id_for(role.name) if self._model else None
        return {subject_of(each, model_id): each for each in self._files if each.role == role.name}

    def _choose_and_ask(
        self, role: RoleState, moment: Moment, now: Situation, ctx: Context
    ) -> None:
        features = self._features(now, moment)
        temper = features.enemy_temper
        priors = {
            subject: disposition_prior(advisor.disposition.risk, temper)
            for subject, advisor in role.advisors.items()
            if advisor.name not in role.passed and address(advisor.name) not in self._quarantined
        }
        if role.passed and not self._uniform:  # No advice is better than an excluded advisor's.
            excluded = [s.subject for s in self._standings if phase_of(s) is TrustPhase.EXCLUDED]
            priors = {subject: priors[subject] for subject in priors if subject not in excluded}
        if role.on_trial and role.on_trial in priors and now.loop < role.trial_ends:
            self._ask(role, role.on_trial, moment, features, ("its trial goes on",), ctx)
        elif priors:
            favour = self._favour.among(role.advisors, self._standings, features.enemy_race)
            choice = choose_speaker(
                priors, self._standings, temper, self._random, uniform=self._uniform, favour=favour
            )
            if choice.on_trial:
                role.on_trial, role.trial_ends = choice.subject, now.loop + TRIAL
            self._ask(role, choice.subject, moment, features, choice.reasons, ctx)

    def _features(self, now: Situation, moment: Moment) -> Features:
        features = features_of(now, moment, self._start, self._opponent)
        return replace(features, strategy=self._in_play(now), extra=self._added.at(now.loop))

    def _ask(
        self,
        role: RoleState,
        subject: Subject,
        moment: Moment,
        features: Features,
        reasons: tuple[str, ...],
        ctx: Context,
    ) -> None:
        if self._start is None or (now := self._now) is None:
            return
        summary = brief(self._start, now, self._history, features)
        id = f"{now.loop}-{next(self._serial)}"
        role.question = Question(
            id, subject, now.loop, moment, features, summary, reasons, game=now.game
        )
        ctx.send(role.question, to=address(subject.name))

    def _in_play(self, now: Situation) -> Repertoire | None:
        """The plan is a tick behind a pivot. A user's own plugin may play no file at all."""
        is_followed = any(each.name == now.plan.strategy for each in self._strategies)
        return self._strategies[-1] if is_followed else None

    def _follow_up(self, answer: Answered, ctx: Context) -> None:
        question = answer.question
        role = self._roles[question.subject.role]
        if role.question is None or role.question.id != question.id:
            return
        role.question = None
        has_advised = answer.advice and not answer.advice.is_withheld
        if has_advised or (answer.fault and not self._fallback):
            self._favour.heard(question.subject)
            role.queue.free_at = question.loop + role.spec.cooldown_loops
        elif self._now and answer.fault:
            reasons = (f"the stand-in for its model, which failed ({answer.fault})",)
            its_rules = subject_of(role.advisors[question.subject])
            features = self._features(self._now, question.moment)
            self._ask(role, its_rules, question.moment, features, reasons, ctx)
        elif self._now:
            role.passed.append(question.subject.name)
            self._choose_and_ask(role, question.moment, self._now, ctx)

    def _write_off(self, failure: ActorFailed) -> None:
        self._added.note_failure(failure.actor)
        for role in self._roles.values():
            if role.question and address(role.question.subject.name) == failure.actor:
                role.question = None
        if failure.quarantined:
            self._quarantined.add(failure.actor)

    def _report_waiting(self, game: str, ctx: Context) -> None:
        waiting = sum(role.question is not None for role in self._roles.values())
        if waiting != self._waiting:
            self._waiting = waiting
            ctx.send(Waiting(waiting, game=game))


def _tell_flaws(advisors: Iterable[AdvisorFile], ctx: Context) -> None:
    for advisor in advisors:
        for flaw in advisor.flaws:
            ctx.send(Notice(flaw.notice))
