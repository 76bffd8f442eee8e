"""One player's side of a replay, with the queries that the parts of a review share."""

from bisect import bisect_right
from collections.abc import Sequence
from copy import copy
from functools import cached_property
from typing import Self

from actors.analysis.macro import places_for
from bot.reading.winning import Chance, decided_at
from bot.replay import SAMPLE_LOOPS, Deposit, Life, PlayerFacts, Replay, Start, starts
from bot.replay.facts import BY_LOOP
from bot.replay.sites import TownHallSites
from bot.review import tournament
from bot.review.battles import ReviewedFight, fights
from bot.review.report import EconomySample
from bot.review.standings import standings, supply_blocks
from protocol.catalogue import Category, UnitType, staple
from protocol.clock import loops
from protocol.facts import Side
from protocol.game import Result
from protocol.geometry import Point

MINING_REACH = 10
FLOWN_WITHIN = loops(150)  # Terrans build a town hall at home, and then fly it out.
GEYSER_LASTS = loops(14 * 60)
COLLAPSE = loops(90)  # The end of a decided game shows no habits.
STILL_LEVEL = 0.45


class ReviewedGame:
    """Mistakes are looked for from `since` to `cutoff`, which is nearly the whole game."""

    def __init__(self, replay: Replay, player: int, curve: Sequence[Chance] = ()) -> None:
        self.replay, self.curve = replay, curve
        self.me, self.them = replay.player(player), replay.opponent(player)
        self.us, self.they = PlayerFacts(self.me, Side.US), PlayerFacts(self.them, Side.THEM)
        self.ours, self.theirs = standings(self.me), standings(self.them)
        self.supply_blocks = supply_blocks(self.ours)
        self.fights = fights(self.us, self.they)
        self.end = min(replay.loops, self.ours[-1].loop + SAMPLE_LOOPS)
        self.decided = decided_at(curve, self.me.result)
        self.since, self.cutoff = 0, max(self.decided or self.end, self.end - COLLAPSE)
        self._places: dict[tuple[int, bool], int] = {}
        self.sites = TownHallSites(replay, player)
        self._mineral_lines: dict[Point, list[Deposit]] = {}
        self.peers = tournament.peers(
            f"{self.me.race[0]}v{self.them.race[0]}", self.me.starting_workers
        )

    def between(self, since: int, cutoff: int) -> Self:
        part = copy(self)
        part.since, part.cutoff = since, cutoff
        return part

    @property
    def counted(self) -> list[EconomySample]:
        return [each for each in self.ours if self.since <= each.loop <= self.cutoff]

    @property
    def counted_fights(self) -> list[ReviewedFight]:
        return [fight for fight in self.fights if self.since <= fight.loop <= self.cutoff]

    @cached_property
    def slipped(self) -> int | None:
        """In a defeat, the last time that it was level. None if it was so at the end."""
        level = [each.loop for each in self.curve if each.p >= STILL_LEVEL]
        if self.me.result is not Result.DEFEAT or not level or level[-1] == self.curve[-1].loop:
            return None
        return level[-1]

    def chance(self, loop: int) -> float:
        place = bisect_right(self.curve, loop, key=BY_LOOP)
        return self.curve[place - 1].p if place else 0.5

    def beside(self, fight: ReviewedFight) -> list[ReviewedFight]:
        """The other fights that were going on during it."""
        during = (each for each in self.fights if each.loop <= fight.end and fight.loop <= each.end)
        return [each for each in during if each is not fight]

    def facts(self, side: Side) -> PlayerFacts:
        return self.us if side is Side.US else self.they

    @cached_property
    def starts(self) -> list[Start]:
        return starts(self.me)

    def staple(self, category: Category) -> UnitType:
        return staple(self.me.race, category)

    def band(self, measure: str, loop: int) -> tournament.Band | None:
        return self.peers.band(measure, loop) if self.peers else None

    def places(self, loop: int, *, planned: bool = False) -> int:
        """How many workers our bases can keep fully busy, with the unfinished if `planned`."""
        if (loop, planned) not in self._places:
            self._places[loop, planned] = self._count_places(loop, planned=planned)
        return self._places[loop, planned]

    def _count_places(self, loop: int, *, planned: bool) -> int:
        present = Life.alive_at if planned else Life.ready_at
        halls = (hall for hall in self.us.lives(Category.TOWNHALL) if present(hall, loop))
        fields = {
            field.tag
            for hall in halls
            for field in self._fields_near(self.sites.of(hall, loop + planned * FLOWN_WITHIN))
            if field.mined_out is None or field.mined_out > loop
        }
        geysers = sum(
            present(life, loop) and loop - life.appeared < GEYSER_LASTS
            for life in self.us.lives(Category.GAS)
        )
        return places_for(len(fields), geysers)

    def _fields_near(self, site: Point) -> list[Deposit]:
        if site not in self._mineral_lines:
            near = (each for each in self.replay.deposits if each.pos.distance(site) < MINING_REACH)
            self._mineral_lines[site] = [each for each in near if not each.geyser]
        return self._mineral_lines[site]
