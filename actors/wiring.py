"""Every kind of actor in a war room. Each has a folder, whose `install.py` adds it to a `Setup`.

Actors find each other by the types of message that they hear:

    play        Snapshot > tick > Turn > plugins > TurnPlayed > tick > Intents, Situation, Ruling
                Situation > moments > Moment
    advice      Moment > router > Question > advisor > Answered > tick, router
                Answered, Ruling, Situation > latency, quality, outcome > Evidence
    coaching    Situation > coach > CoachCommand > commitments > Resolution > coach, compliance
                commitments > JudgeRequest > judge > Judged > commitments
                compliance > Evidence
    commentary  Moment, Situation > commentary > Remark
    reading     Situation > reader > OpponentRead > tick, memory
                reader > ClassifyRequest > analyst > ClassifyReply > reader
    models      advisor, coach, commentary, judge, analyst > Prompt > gateway > Completion > asker
                coach, commentary > Evidence
    learning    Evidence > trust > Standings > router, coach, commentary, memory
                Situation, Moment > milestones > Evidence
                quality, milestones > BaselineSample > trust > Baselines > quality, milestones
                trust > Cases > memory > StrategyChosen > tick, and memory > Case > trust

The game's driver stands outside, behind `actors.room.Room`: it sends each Snapshot, and subscribes
to Intents and to whatever is shown or logged. The only actor started elsewhere is an advisor whose
file is edited or added during a game, which the router starts.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from typing import Self

from actors.advisors.folder import AdvisorFolder, load_advisor_folder
from actors.advisors.schema import Archetypes
from actors.analysis.install import MomentConfig
from actors.commentary.install import CommentaryConfig
from actors.commentary.schema import load_commentators
from actors.config.folder import locate
from actors.evaluators.install import EvaluatorConfig
from actors.extensions import load_extensions
from actors.llm.models import Model, chosen_model
from actors.opponent.classifier_models import load_classifiers, playbook_in
from actors.opponent.install import OpponentConfig
from actors.plugins.schema import load_plugins
from actors.plugins.strategy.schema import choose_strategy, offered_strategies
from actors.setup import Setup
from actors.strategy_memory.install import MemoryConfig
from actors.trust.install import TrustConfig
from actors.trust.worlds import profile_world
from protocol.copying import shared
from protocol.roles import ROLES
from protocol.tick import Stage

Install = Callable[[Setup["RoomConfig"]], object]

# The folders. Actors hear a message in this order, and stop in reverse: the ledger closes last.
BUILT_IN = (
    "trust",
    "strategy_memory",
    "evaluators",
    "advisors",
    "coach",
    "opponent",
    "commentary",
    "llm",  # After all who ask a model.
    "analysis",
    "plugins",
)


@shared
@dataclass(frozen=True, kw_only=True)
class RoomConfig(
    EvaluatorConfig, CommentaryConfig, OpponentConfig, MemoryConfig, TrustConfig, MomentConfig
):
    """Who serves in a war room, and where what it learns is kept. It joins each kind's own config.

    Example::

        config = RoomConfig.load("mine", llm="claude")
        config = dataclasses.replace(config, seed=7, ledger=Path("ledger.sqlite"))
    """

    extensions: tuple[Install, ...] = ()
    logs: Path | None = None

    @classmethod
    def load(
        cls,
        folder: str | Path | None = None,
        *,
        advisors: str | Path | None = None,
        strategy: str | None = None,
        llm: str = "off",
    ) -> Self:
        """From a config folder, or the packaged configs. The options are those of `play`."""
        folder = Path(folder) if folder else None
        strategies, classifiers = locate("strategies", folder), load_classifiers(folder)
        loaded = load_advisors(advisors, folder, lambda: classifiers.playbook)
        config = cls(
            folder=folder,
            extensions=load_extensions(locate("plugins.yaml", folder)),
            advisors=loaded.advisors if loaded else (),
            advisor_folder=loaded,
            commentators=load_commentators(locate("commentators", folder)),
            plugins=load_plugins(locate("plugins.yaml", folder)),
            model=model_in(llm, folder),
            strategies=(
                (choose_strategy(strategies, strategy),)
                if strategy
                else tuple(offered_strategies(strategies).values())
            ),
            classifiers=classifiers,
        )
        set_up(config)  # An extension may clash with a built-in actor.
        return config

    @property
    def packaged_stages(self) -> list[Stage]:
        """Those played by Warroom's own plugins. A user's subclass of one is not among them."""
        modules = {stage: getattr(each, "__module__", "") for stage, each in self.plugins.items()}
        return [stage for stage in modules if modules[stage].startswith("actors.plugins.")]

    @property
    def trust_world(self) -> str | None:
        if self.voices:
            return None if self.profile is None else profile_world(self.world, self.profile)
        return self.world if self.advisors or Stage.STRATEGY in self.plugins else None

    @property
    def races_apart(self) -> bool:
        """A player heeds a voice alike, whichever race they play."""
        return not (self.voices or self.one_race)


def set_up(config: RoomConfig, built_in: tuple[str, ...] = BUILT_IN) -> Setup[RoomConfig]:
    """Extensions go first, since the built-in actors serve the roles that they add."""
    setup = Setup(config)
    for install in config.extensions:
        install(setup)
    setup.actors = [actor._replace(foreign=True) for actor in setup.actors]
    for folder in built_in:
        import_module(f"actors.{folder}.install").install(setup)
    return setup


def added_in(folder: Path | None) -> Setup[RoomConfig]:
    """What a config folder's extensions add, by which its other files are checked."""
    extensions = load_extensions(locate("plugins.yaml", folder))
    return set_up(RoomConfig(folder=folder, extensions=extensions), built_in=())


def load_advisors(
    advisors: str | Path | None, folder: Path | None, archetypes: Archetypes | None = None
) -> AdvisorFolder | None:
    """What `--advisors` and `--config` ask for."""
    if advisors == "none":
        return None
    path = Path(advisors) if advisors else locate("advisors", folder)
    archetypes = archetypes or cache(partial(playbook_in, folder))
    return load_advisor_folder(path, archetypes, added_in(folder).language)


def added_roles(folder: Path | None) -> list[str]:
    """The roles that `models.yaml` may name, besides the built-in ones."""
    added = added_in(folder)
    return [
        *(role.name for role in added.language.roles if role.name not in ROLES),
        *added.reply_shapes,
    ]


def model_in(llm: str, folder: Path | None) -> Model | None:
    """What `--llm` and `--config` ask for."""
    return None if llm == "off" else chosen_model(llm, folder, added_roles(folder))
