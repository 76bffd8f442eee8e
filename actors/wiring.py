"""Every actor of a war room, and how they are set up.

`RoomConfig` says who serves, and `wire` starts them. They find each other by the messages that
they hear:

    play        Snapshot > tick > Turn > plugins > TurnPlayed > tick > Intents, Situation, Ruling
                Situation > moments > Moment
    advice      Moment > router > Question > advisor > Answered > tick, router
                Answered, Ruling, Situation > latency, quality, outcome > Evidence
    coaching    Situation > coach > CoachCommand > commitments > Resolution > coach, compliance
                commitments > JudgeRequest > judge > Judged > commitments
                compliance > Evidence
    commentary  Moment, Situation > commentary > Remark
    reading     Situation > reader > OpponentRead > tick, memory
                reader > Doubt > analyst > Opinion > reader
    models      advisor, coach, commentary, judge, analyst > Prompt > gateway > Completion > asker
                coach, commentary > Evidence
    learning    Evidence > trust > Standings > router, coach, commentary, memory
                Situation, Moment > milestones > Evidence
                quality, milestones > BaselineSample > trust > Baselines > quality, milestones
                trust > Cases > memory > StrategyChosen > tick, and memory > Case > trust

The game's driver stands outside, behind `actors.room.Room`: it sends each Snapshot, and overhears
Intents and whatever is shown or logged. The only actor started elsewhere is an advisor whose file
is edited or added during a game, which the router starts.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from actors.advisors.advisor import Advisor, address
from actors.advisors.folder import AdvisorFolder
from actors.advisors.prompt import AdviceReply
from actors.advisors.router import Router
from actors.advisors.schema import AdvisorFile
from actors.analysis.moments import MomentDetector
from actors.coach.coach import Coach, WillBeSeen
from actors.coach.commitments import Commitments
from actors.coach.judge import Judge, JudgeReply
from actors.coach.prompt import CoachReply
from actors.coach.schema import VoiceFile
from actors.commentary.commentator import Commentator
from actors.commentary.personas import RemarkReply
from actors.commentary.schema import CommentatorFile
from actors.evaluators.compliance import ComplianceEvaluator
from actors.evaluators.latency import LatencyEvaluator
from actors.evaluators.milestones import MilestoneEvaluator
from actors.evaluators.outcome import OutcomeEvaluator
from actors.evaluators.quality import QualityEvaluator
from actors.llm.gateway import Gateway
from actors.llm.meter import Meter
from actors.llm.models import Model
from actors.llm.outcome import LlmClient
from actors.opponent.classifier_models import ClassifierModels
from actors.opponent.llm_classifier import LLM_CLASSIFIER, LlmClassifier, ReadReply
from actors.opponent.reader import OpponentReader
from actors.plugins.plugin import PluginActor, PluginClass
from actors.runtime import Host
from actors.strategy_memory.memory import StrategyMemory
from actors.tick.tick import BUDGET_S, Tick
from actors.trust.keeper import TrustKeeper
from actors.trust.ledger import Learned
from actors.trust.worlds import profile_world
from protocol.advice import Role
from protocol.llm import COACH, COMMENTARY, JUDGE, PLAYBOOK
from protocol.strategy import StrategyFile
from protocol.tick import Stage


@dataclass(frozen=True, kw_only=True)
class RoomConfig:
    """Who serves in a war room, and where what it learns is kept."""

    plugins: Mapping[Stage, PluginClass]
    advisors: tuple[AdvisorFile, ...] = ()
    advisor_folder: AdvisorFolder | None = (
        None  # Where `advisors` came from, if edits are to be followed.
    )
    voices: tuple[VoiceFile, ...] = ()
    profile: str | None = None  # Whose trust the voices earn. Nobody hears them in a replay.
    will_be_seen: WillBeSeen | None = None  # No model is paid to word any other advice.
    classifiers: ClassifierModels | None = None  # Without it, nobody reads the opponent.
    strategies: tuple[StrategyFile, ...] = ()  # For memory to choose among.
    opponent: str = ""  # The name under which memory files this game.
    commentators: tuple[CommentatorFile, ...] = ()
    watched: bool = False
    players: tuple[str, str] | None = None  # Ours first, where they have names.
    model: Model | None = None
    meter: Meter | None = None  # Shared by all of a command's games. Without it, no budget.
    warm_up: bool = True  # Pointless where the game does not feel how long a reply takes.
    logs: Path | None = None
    ledger: Path | None = None
    world: str = "test"
    seed: int = 0
    tick_budget_s: float = BUDGET_S

    # For experiments.
    learned: Learned | None = None  # In place of a ledger.
    frozen: bool = False  # Nothing is learned, even within the game.
    uniform: bool = False  # Advisors are chosen by lot, whatever their trust.
    fallback: bool = True  # The rules answer when a model does not.
    line: Callable[[Model], LlmClient] | None = None  # In place of the SDK's client.

    def asking(self, meter: Meter | None) -> Self:
        """The same staff, with the meter's model to ask."""
        return replace(self, model=meter.model, meter=meter) if meter else self

    @property
    def trust_world(self) -> str | None:
        """The part of the ledger that this room learns in, if it learns."""
        if self.voices:
            return None if self.profile is None else profile_world(self.world, self.profile)
        return self.world if self.advisors or Stage.STRATEGY in self.plugins else None

    @property
    def commentary_model(self) -> Model | None:
        """No model is paid to speak to nobody, and commentary never takes a player's only slot."""
        if not (self.model and self.commentators and self.watched):
            return None
        return (
            self.model
            if self.model.entry.concurrency > 1 or not (self.advisors or self.voices)
            else None
        )

    @property
    def reply_shapes(self) -> dict[str, type]:
        """The roles that ask a model, and what their replies must fit."""
        roles = (
            Role if self.advisor_folder and self.advisors else [each.role for each in self.advisors]
        )
        shapes: dict[str, type] = {role.value: AdviceReply for role in roles}
        if self.commentary_model:
            shapes[COMMENTARY] = RemarkReply
        if self.voices:
            shapes |= {COACH: CoachReply, JUDGE: JudgeReply}
        if self.classifiers:
            shapes[PLAYBOOK] = ReadReply
        return shapes if self.model else {}


def wire(host: Host, room_config: RoomConfig) -> None:
    """Actors stop in the reverse of this order, so the ledger closes last."""
    _learning(host, room_config)
    _advice(host, room_config)
    _coaching(host, room_config)
    if room_config.classifiers:
        host.spawn("reader", OpponentReader, room_config.classifiers)
        if room_config.model:
            host.spawn(
                LLM_CLASSIFIER, LlmClassifier, room_config.classifiers.playbook, room_config.model
            )
    if room_config.commentators:
        panel, model = room_config.commentators, room_config.commentary_model
        host.spawn(
            COMMENTARY,
            Commentator,
            panel,
            model,
            players=room_config.players,
            seed=room_config.seed,
        )

    if room_config.model and room_config.reply_shapes:
        host.spawn(
            "gateway",
            Gateway,
            room_config.model,
            room_config.reply_shapes,
            room_config.line,
            room_config.meter,
        )
    host.spawn("moments", MomentDetector)
    for stage, plugin in room_config.plugins.items():
        host.spawn(stage.value, PluginActor, stage, plugin)
    host.spawn("tick", Tick, tuple(room_config.plugins), room_config.tick_budget_s)


def _learning(host: Host, room_config: RoomConfig) -> None:
    if world := room_config.trust_world:
        host.spawn(
            "trust",
            TrustKeeper,
            room_config.ledger,
            world,
            room_config.learned,
            frozen=room_config.frozen,
        )
    if Stage.STRATEGY in room_config.plugins and not room_config.voices:
        host.spawn("milestones", MilestoneEvaluator)
    if room_config.strategies:
        host.spawn(
            "memory",
            StrategyMemory,
            room_config.strategies,
            room_config.opponent,
            seed=room_config.seed,
        )


def _advice(host: Host, room_config: RoomConfig) -> None:
    if not room_config.advisors:
        return
    host.spawn("latency", LatencyEvaluator, room_config.advisors)
    host.spawn("quality", QualityEvaluator, room_config.advisors)
    host.spawn("outcome", OutcomeEvaluator)
    host.spawn(
        "router",
        Router,
        room_config.advisors,
        room_config.model,
        seed=room_config.seed,
        advisor_folder=room_config.advisor_folder,
        uniform=room_config.uniform,
        fallback=room_config.fallback,
    )
    for advisor in room_config.advisors:
        host.spawn(address(advisor.name), Advisor, advisor, room_config.model)


def _coaching(host: Host, room_config: RoomConfig) -> None:
    if not room_config.voices:
        return
    if room_config.profile is not None:
        host.spawn("compliance", ComplianceEvaluator)
    host.spawn("commitments", Commitments)
    host.spawn(
        COACH,
        Coach,
        room_config.voices,
        room_config.model,
        seed=room_config.seed,
        will_be_seen=room_config.will_be_seen,
    )
    if room_config.model:
        host.spawn(JUDGE, Judge, room_config.model)
