"""The coach, its commitments, and with a model, the judge."""

from dataclasses import dataclass

from actors.coach.coach import Coach, WillBeSeen
from actors.coach.commitments import Commitments
from actors.coach.judge import Judge, JudgeReply
from actors.coach.prompt import CoachReply
from actors.coach.schema import VoiceFile
from actors.llm.install import ModelConfig
from actors.setup import Setup
from protocol.builds import Build
from protocol.llm import COACH, JUDGE


@dataclass(frozen=True, kw_only=True)
class CoachConfig(ModelConfig):
    voices: tuple[VoiceFile, ...] = ()
    profile: str | None = None  # Whose trust the voices earn. Nobody hears them in a replay.
    will_be_seen: WillBeSeen | None = None  # No model is paid to word any other advice.
    waits_for_judge: bool = False  # In a replay, no verdict comes too late to be shown.
    build: Build | None = None  # To practise.


def install(setup: Setup[CoachConfig]) -> None:
    config, model = setup.config, setup.config.model
    if not config.voices:
        return
    setup.actor("commitments", Commitments, waits_for_judge=config.waits_for_judge)
    setup.actor(
        COACH,
        Coach,
        config.voices,
        model,
        seed=config.seed,
        will_be_seen=config.will_be_seen,
        practising=config.build,
    )
    if model:
        setup.actor(JUDGE, Judge, model)
        setup.reply_shape(COACH, CoachReply)
        setup.reply_shape(JUDGE, JudgeReply)
