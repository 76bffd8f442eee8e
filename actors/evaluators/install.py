"""The evaluators of whoever is in the room: advisors, the coach's voices, and the strategy."""

from dataclasses import dataclass

from actors.advisors.install import AdvisorConfig
from actors.coach.install import CoachConfig
from actors.evaluators.compliance import ComplianceEvaluator
from actors.evaluators.latency import LatencyEvaluator
from actors.evaluators.milestones import MilestoneEvaluator
from actors.evaluators.outcome import OutcomeEvaluator
from actors.evaluators.quality import QualityEvaluator
from actors.plugins.install import PluginConfig
from actors.setup import Setup
from protocol.tick import Stage


@dataclass(frozen=True, kw_only=True)
class EvaluatorConfig(AdvisorConfig, CoachConfig, PluginConfig):
    pass


def install(setup: Setup[EvaluatorConfig]) -> None:
    config = setup.config
    if Stage.STRATEGY in config.plugins and not config.voices:
        setup.actor("milestones", MilestoneEvaluator)
    if config.advisors:
        setup.actor("latency", LatencyEvaluator, config.advisors)
        setup.actor("quality", QualityEvaluator, config.advisors)
        setup.actor("outcome", OutcomeEvaluator)
    if config.voices and config.profile is not None:
        setup.actor("compliance", ComplianceEvaluator)
