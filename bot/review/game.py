"""One player's side of a replay, with the queries that the parts of a review share."""

from collections.abc import Callable
from functools import cached_property

from actors.analysis.measures import WORKERS_PER_GAS
from bot.replay import SAMPLE_LOOPS, Deposit, Life, Player, Replay, Start, starts
from bot.replay.sites import TownHallSites
from bot.review import tournament
from bot.review.report import EconomySample
from bot.review.standings import standings
from protocol.catalogue import UNITS, Category, UnitType, staple
from protocol.clock import loops
from protocol.geometry import Point

MINING_REACH = 10
WORKERS_PER_FIELD = 2
FLOWN_WITHIN = loops(150)  # Terrans build a town hall at home, and then fly it out.
GEYSER_LASTS = loops(14 * 60)


class ReviewedGame:
    def __init__(self, replay: Replay, player: int, decided: int | None = None) -> None:
        self.replay = replay
        self.me, self.them = replay.player(player), replay.opponent(player)
        self.ours, self.theirs = standings(self.me), standings(self.them)
        self.cutoff = decided or min(replay.loops, self.ours[-1].loop + SAMPLE_LOOPS)
        self.sites = TownHallSites(replay, player)
        self._mineral_lines: dict[Point, list[Deposit]] = {}
        self.peers = tournament.peers(
            f"{self.me.race[0]}v{self.them.race[0]}", self.me.starting_workers
        )

    @cached_property
    def undecided(self) -> list[EconomySample]:
        """Our standings while the game could still go either way."""
        return [each for each in self.ours if each.loop <= self.cutoff]

    @cached_property
    def starts(self) -> list[Start]:
        return starts(self.me)

    def staple(self, category: Category) -> UnitType:
        return staple(self.me.race, category)

    def lives(self, category: Category) -> list[Life]:
        return self._by_category.get(category, [])

    def band(self, measure: str, loop: int) -> tournament.Band | None:
        return self.peers.band(measure, loop) if self.peers else None

    def places(self, loop: int, *, planned: bool = False) -> int:
        """How many workers our bases can keep fully busy, with the unfinished if `planned`."""
        present = Life.alive_at if planned else Life.ready_at
        halls = (hall for hall in self.lives(Category.TOWNHALL) if present(hall, loop))
        fields = {
            field.tag
            for hall in halls
            for field in self._fields_near(self.sites.of(hall, loop + planned * FLOWN_WITHIN))
            if field.mined_out is None or field.mined_out > loop
        }
        geysers = sum(
            present(life, loop) and loop - life.appeared < GEYSER_LASTS
            for life in self.lives(Category.GAS)
        )
        return len(fields) * WORKERS_PER_FIELD + geysers * WORKERS_PER_GAS

    @cached_property
    def _by_category(self) -> dict[Category, list[Life]]:
        found: dict[Category, list[Life]] = {}
        for life in self.me.lives:
            if not life.hallucination:
                found.setdefault(UNITS[life.kind].category, []).append(life)
        return found

    def _fields_near(self, site: Point) -> list[Deposit]:
        if site not in self._mineral_lines:
            near = (each for each in self.replay.deposits if each.pos.distance(site) < MINING_REACH)
            self._mineral_lines[site] = [each for each in near if not each.geyser]
        return self._mineral_lines[site]


def fielded(player: Player, loop: int, test: Callable[[UnitType], bool]) -> list[UnitType]:
    """What a player had ready, of the types that pass the test."""
    ready = (life for life in player.lives if life.ready_at(loop) and not life.hallucination)
    return [kind for life in ready if test(kind := life.type_at(loop))]
