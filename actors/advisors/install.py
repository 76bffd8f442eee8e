"""The advisors and their router."""

from dataclasses import dataclass

from actors.advisors.added_features import FeatureMeasurer, measurer_of
from actors.advisors.advisor import Advisor, address, subject_of
from actors.advisors.folder import AdvisorFolder
from actors.advisors.folder_watcher import FolderWatcher
from actors.advisors.prompt import reply_shape
from actors.advisors.router import Router
from actors.advisors.schema import AdvisorFile
from actors.llm.install import ModelConfig
from actors.setup import Setup
from protocol.trust import Subject


@dataclass(frozen=True, kw_only=True)
class AdvisorConfig(ModelConfig):
    advisors: tuple[AdvisorFile, ...] = ()
    advisor_folder: AdvisorFolder | None = None  # Given, edits to its files are followed.
    uniform: bool = False  # Advisors are chosen by lot, whatever their trust.
    fallback: bool = True  # The rules answer when a model does not.

    @property
    def advisor_subjects(self) -> tuple[Subject, ...]:
        model = self.model
        return tuple(subject_of(a, model.id_for(a.role) if model else None) for a in self.advisors)


def install(setup: Setup[AdvisorConfig]) -> None:
    config, language = setup.config, setup.language
    if not config.advisors:
        return
    for feature in language.features:
        setup.actor(measurer_of(feature.name), FeatureMeasurer, feature)
    if config.advisor_folder:
        setup.actor("advisor folder", FolderWatcher, config.advisor_folder)
    setup.actor(
        "router",
        Router,
        config.advisors,
        config.model,
        seed=config.seed,
        language=language,
        opponent=config.opponent,
        uniform=config.uniform,
        fallback=config.fallback,
    )
    for advisor in config.advisors:
        setup.actor(address(advisor.name), Advisor, advisor, config.model, language)
    served = {advisor.role for advisor in config.advisors}
    for role in language.roles:
        if role.name in served or config.advisor_folder:  # An edit may bring a role's first.
            setup.reply_shape(str(role.name), reply_shape(language.fields))
