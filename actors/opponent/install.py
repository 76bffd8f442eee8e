"""The opponent's reader, and the model that it asks when it is unsure."""

from dataclasses import dataclass

from actors.llm.install import ModelConfig
from actors.opponent.classifier_models import ClassifierModels
from actors.opponent.llm_classifier import LLM_CLASSIFIER, LlmClassifier, ReadReply
from actors.opponent.reader import OpponentReader
from actors.setup import Setup
from protocol.llm import PLAYBOOK


@dataclass(frozen=True, kw_only=True)
class OpponentConfig(ModelConfig):
    classifiers: ClassifierModels | None = None  # Without them, nobody reads the opponent.


def install(setup: Setup[OpponentConfig]) -> None:
    if classifiers := setup.config.classifiers:
        setup.actor("reader", OpponentReader, classifiers)
        if model := setup.config.model:
            setup.actor(LLM_CLASSIFIER, LlmClassifier, classifiers.playbook, model)
            setup.reply_shape(PLAYBOOK, ReadReply)
