"""Damage to an economy: workers, town halls, and a base race."""

from actors.commentary.cues import Cue, Scene
from actors.commentary.records import HALLS, WORKERS, PlayerRecord
from protocol.catalogue import Category
from protocol.clock import loops
from protocol.commentary import Beat
from protocol.facts import Side, say
from protocol.losses import Loss

RAID_PAUSES = loops(8)
RAID_ENDS = loops(20)
UPDATE_AFTER = loops(15)
FEWEST_WORKERS = 3
SHARE_OF_WORKERS = 0.1
MASSACRE = 10
RACE_SPAN = loops(60)
RACE_TOLD_FOR = loops(240)
RACE_SHARE = 0.2  # Of the value of each player's structures.


class WorkerRaids:
    """One player's lost workers. Each call gives the raid's whole toll so far."""

    def __init__(self, side: Side) -> None:
        self._side = side
        self._counted = 0
        self._raid: list[Loss] = []
        self._told = self._told_at = 0

    def cue(self, scene: Scene) -> Cue | None:
        player = scene.ours if self._side is Side.US else scene.theirs
        while self._counted < len(player.losses):
            loss = player.losses[self._counted]
            if loss.loop > scene.loop:
                break
            if loss.type.category is Category.WORKER:
                if self._raid and loss.loop - self._raid[-1].loop > RAID_ENDS:
                    cue = self._call(player, scene)
                    self._raid, self._told = [], 0
                    if cue:
                        return cue
                self._raid.append(loss)
            self._counted += 1
        return self._call(player, scene) if self._raid else None

    def _call(self, player: PlayerRecord, scene: Scene) -> Cue | None:
        toll, first, last = len(self._raid), self._raid[0].loop, self._raid[-1].loop
        if scene.ended or scene.loop - last >= RAID_PAUSES:
            due = toll >= max(FEWEST_WORKERS + self._told, 1.2 * self._told)
        else:
            waited = scene.loop - max(first, self._told_at) >= UPDATE_AFTER
            due = waited and toll >= max(MASSACRE, 2 * self._told)
        if not due or toll < SHARE_OF_WORKERS * _workforce(player, first, scene.loop):
            return None
        self._told, self._told_at = toll, scene.loop
        lost = player.lost(WORKERS, first, last)
        return scene.cue_on(
            player,
            Beat.WORKERS_LOST,
            number=say("{lost.count}", lost=lost),
            workers=say("{lost}", lost=lost),
            since=say("{lost.time}", lost=lost),
        )


def _workforce(player: PlayerRecord, before: int, now: int) -> int:
    return player.figure("workers", before if player.has_history else now).value


class Razing:
    def __init__(self) -> None:
        self._told_to = {Side.US: -1, Side.THEM: -1}
        self._next_race = 0

    def lost_hall(self, scene: Scene) -> Cue | None:
        for player in scene.players:
            lost = player.lost(HALLS, self._told_to[player.side] + 1, scene.loop)
            if lost.units:
                self._told_to[player.side] = scene.loop
                return scene.cue_on(player, Beat.BUILDING_LOST, thing=say("{lost}", lost=lost))
        return None

    def base_race(self, scene: Scene) -> Cue | None:
        """Each side has just lost a town hall, and a good part of all that it had built."""
        span = max(0, scene.loop - RACE_SPAN), scene.loop
        if scene.loop < self._next_race or not all(
            p.lost(HALLS, *span).units for p in scene.players
        ):
            return None
        lost = [each.lost(("structures",), *span) for each in scene.players]
        left = [each.had(("structures",), scene.loop, unfinished=True) for each in scene.players]
        if any(a.value < RACE_SHARE * (a.value + b.value) for a, b in zip(lost, left, strict=True)):
            return None
        self._next_race = scene.loop + RACE_TOLD_FOR
        self._told_to = dict.fromkeys(Side, scene.loop)
        ours, theirs = (say("{lost}", lost=each) for each in lost)
        return scene.cue(Beat.BASE_RACE, *left, ours=ours, theirs=theirs)
