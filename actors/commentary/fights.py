"""Fights, called from what has died in them."""

from actors.commentary.cues import Cue, Scene
from actors.commentary.places import named, owner_of, trade_of, with_defences
from actors.commentary.records import ARMY, HALLS, WORKERS
from protocol.catalogue import Category
from protocol.clock import loops
from protocol.commentary import Beat
from protocol.facts import Sentence, Side, Trade, say
from protocol.losses import Fight, Loss, add_to_fights, value_of

LEAST_STAKE, GREATEST_STAKE = 300, 2000
SHARE_AT_STAKE = 0.2  # Of both armies together.
ONE_FRONT = 0.85  # With this share of the losses, the greatest fight is told alone.
CLEAR_WIN = 1.4  # Killed over lost.
STILL_DYING = loops(4)
UPDATE_AFTER = LONGEST_WAIT = loops(30)
WORTH_A_CALL = 1.3  # Times the stake. A smaller fight is told only by its outcome.
ALL_IN_BEFORE = loops(10 * 60)
ALL_IN_WORKERS = 0.8  # Of the defender's.
ALL_IN_ARMY = 1.3
HARDLY_ANY_WORKERS = 3  # Made in the last minute.


def stake(scene: Scene) -> float:
    """The least that a fight must cost to matter, which grows with the armies."""
    armies = sum(each.had(ARMY, scene.loop).value for each in scene.players)
    return min(GREATEST_STAKE, max(LEAST_STAKE, SHARE_AT_STAKE * armies))


class FightCaller:
    """A fight is kept until its outcome has been told, however long that has to wait."""

    def __init__(self) -> None:
        self._fights: list[Fight] = []
        self._counted = {Side.US: 0, Side.THEM: 0}
        self._stakes: dict[Fight, float] = {}
        self._next_call = self._cost_called = 0
        self._tested: set[Fight] = set()
        self._all_in_told = False

    def update(self, scene: Scene) -> None:
        fresh: list[Loss] = []
        for player in scene.players:
            for loss in player.losses[self._counted[player.side] :]:
                if loss.loop > scene.loop:
                    break
                fresh.append(loss)
                self._counted[player.side] += 1
        for loss in sorted(fresh, key=lambda each: each.loop):
            add_to_fights(self._fights, loss)
        for fight in self._fights:
            if fight not in self._stakes and _cost(fight) >= LEAST_STAKE:
                self._stakes[fight] = stake(scene)
        self._fights = [f for f in self._fights if f in self._stakes or not f.is_over(scene.loop)]

    @property
    def raging(self) -> bool:
        return self._matter(*self._fights)

    def outcome(self, scene: Scene) -> Cue | None:
        """Fights that overlap are one battle, unless that would keep the viewer waiting."""
        fights = [fight for fight in self._fights if fight in self._stakes]
        over = [fight for fight in fights if scene.ended or fight.is_over(scene.loop)]
        if not over or (over != fights and scene.loop - max(over, key=_cost).end < LONGEST_WAIT):
            return None
        self._fights = [fight for fight in self._fights if fight not in over]
        if not self._matter(*over):
            return None
        self._cost_called = 0
        main = max(over, key=_cost)
        alone = _cost(main) >= ONE_FRONT * sum(map(_cost, over))
        return _outcome([main] if alone else over, scene)

    def under_way(self, scene: Scene) -> Cue | None:
        """The greatest fight, once it is well past mattering, and again if its cost trebles."""
        fights = (f for f in self._fights if scene.loop - f.end <= STILL_DYING and self._matter(f))
        fight = max(fights, key=_cost, default=None)
        if fight is None or scene.loop < self._next_call:
            return None
        if _cost(fight) < max(WORTH_A_CALL * self._stakes[fight], 3 * self._cost_called):
            return None
        self._next_call, self._cost_called = scene.loop + UPDATE_AFTER, _cost(fight)
        trade = trade_of(fight, scene)
        where = with_defences(trade.place, fight.spot, scene)
        return scene.cue(Beat.BLOODSHED, trade, fallen=_fallen(trade, scene), where=where)

    def all_in(self, scene: Scene) -> Cue | None:
        if self._all_in_told or scene.loop > ALL_IN_BEFORE or not scene.theirs.has_history:
            return None
        for fight in self._fights:
            if fight in self._stakes and fight not in self._tested:
                self._tested.add(fight)
                if cue := _all_in(trade_of(fight, scene), scene):
                    self._all_in_told = True
                    return cue
        return None

    def _matter(self, *fights: Fight) -> bool:
        """Workers and structures have calls of their own, so they count for half."""
        staked = [fight for fight in fights if fight in self._stakes]
        kinds = [loss.type for fight in staked for loss in fight.losses]
        weight = (value_of(kinds) + value_of(k for k in kinds if k.category is Category.ARMY)) / 2
        return bool(staked) and weight >= min(self._stakes[fight] for fight in staked)


def _cost(fight: Fight) -> int:
    return value_of(loss.type for loss in fight.losses)


def _fallen(trade: Trade, scene: Scene) -> Sentence:
    lighter, heavier = sorted((trade.ours, trade.theirs), key=lambda lost: lost.value)
    worse, better = (
        say("{lost.briefly} for {who}", lost=lost, who=scene.name(lost.side))
        for lost in (heavier, lighter)
    )
    return say("{worse}, against {better}", worse=worse, better=better) if lighter.units else worse


def _outcome(fights: list[Fight], scene: Scene) -> Cue:
    trades = [trade_of(fight, scene) for fight in fights]
    losses = sorted((loss for fight in fights for loss in fight.losses), key=lambda e: e.loop)
    ours, theirs = (each.lost_among(losses) for each in scene.players)
    lighter, heavier = sorted((ours, theirs), key=lambda lost: lost.value)
    places = {named(trade.place, scene) for trade in trades}
    where = places.pop() if len(places) == 1 else "on more than one front"
    if heavier.value < CLEAR_WIN * lighter.value:
        lost, killed = (say("{lost.worth}", lost=each) for each in (ours, theirs))
        return scene.cue(Beat.BATTLE_EVEN, *trades, killed=killed, lost=lost, where=where)
    return scene.cue(
        Beat.BATTLE_WON,
        *trades,
        winner=scene.name(lighter.side),
        loser=scene.name(heavier.side),
        killed=say("{lost.worth}", lost=heavier),
        lost=say("{lost.worth}" if lighter.units else "{lost}", lost=lighter),
        fallen=say("{lost}", lost=heavier),
        where=where,
    )


def _all_in(trade: Trade, scene: Scene) -> Cue | None:
    """An attack on a base, by a player who has chosen a larger army over workers and bases."""
    if trade.place.endswith("map"):
        return None
    attacker = scene.theirs if owner_of(trade.place) is Side.US else scene.ours
    pair, loop = (attacker, scene.opponent(attacker)), trade.loop - 1
    minute_before = max(0, loop - loops(60))
    workers, others = (each.figure("workers", loop) for each in pair)
    earlier = attacker.figure("workers", minute_before)
    lost = attacker.lost(WORKERS, 0, loop)
    army, other_army = (each.had(ARMY, loop) for each in pair)
    halls, other_halls = (each.had(HALLS, loop, unfinished=True) for each in pair)
    if not (
        workers.value - earlier.value <= HARDLY_ANY_WORKERS
        and workers.value + lost.count <= ALL_IN_WORKERS * others.value
        and army.value > ALL_IN_ARMY * other_army.value
        and 0 < halls.count <= min(2, other_halls.count)
    ):
        return None
    return scene.cue_on(
        attacker,
        Beat.ALL_IN,
        *(trade, earlier, lost, other_army, halls, other_halls),
        army=say("{army.briefly}", army=army),
        economy=say(
            "{bases} and {workers} workers (against {others})",
            bases=attacker.bases(loop),
            workers=workers,
            others=others,
        ),
    )
