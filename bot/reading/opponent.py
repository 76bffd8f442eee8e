"""Classifies the opponent's build at intervals through a replay."""

from actors.opponent.cascade import Cascade
from actors.opponent.classifier_models import ClassifierModels
from actors.opponent.observed_build import USUAL_WORKERS, ObservedBuild
from bot.reading.clues import clues_of
from bot.replay import Replay
from protocol.clock import loops
from protocol.playbook import Read

READ_EVERY = loops(30)


def reads_of(replay: Replay, player: int, classifiers: ClassifierModels) -> list[tuple[int, Read]]:
    """A read of the player's opponent every half minute, each from nothing later than its loop.

    A replay does not say what the player saw, so this is the read of a perfect scout.
    """
    them = replay.opponent(player)
    usual_clock = them.starting_workers == USUAL_WORKERS
    cascade = Cascade(classifiers, them.race, replay.player(player).race, usual_clock=usual_clock)
    observed, to_come, reads = ObservedBuild(them.race), clues_of(replay, them)[::-1], []
    for loop in range(READ_EVERY, them.samples[-1].loop + 1, READ_EVERY):
        while to_come and to_come[-1].loop <= loop:
            clue = to_come.pop()
            observed.add(clue.kind, clue.loop)
        reads.append((loop, cascade.read(observed, loop)))
    return reads
