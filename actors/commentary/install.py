"""The commentator."""

from dataclasses import dataclass

from actors.commentary.commentator import Commentator
from actors.commentary.personas import RemarkReply
from actors.commentary.schema import CommentatorFile
from actors.commentary.script import Script
from actors.llm.install import ModelConfig
from actors.setup import Setup
from protocol.llm import COMMENTARY, PLAYBOOK


@dataclass(frozen=True, kw_only=True)
class CommentaryConfig(ModelConfig):
    commentators: tuple[CommentatorFile, ...] = ()
    watched: bool = False  # No model is paid to speak to nobody.
    players: tuple[str, str] | None = None  # Ours first, where they have names.
    script: Script | None = None  # A replay's cues, to be spoken instead of live ones.


def install(setup: Setup[CommentaryConfig]) -> None:
    config = setup.config
    if not config.commentators:
        return
    model = config.model if config.watched else None
    if model and model.entry.concurrency == 1 and setup.reply_shapes.keys() - {PLAYBOOK}:
        model = None  # A server with one place keeps it for the player.
    personas, players, script = config.commentators, config.players, config.script
    setup.actor(
        COMMENTARY, Commentator, personas, model, players=players, script=script, seed=config.seed
    )
    if model:
        setup.reply_shape(COMMENTARY, RemarkReply)
