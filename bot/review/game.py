"""One player's side of a replay, and the questions that every part of a review asks of it."""

from collections.abc import Callable
from functools import cached_property

from actors.intel.measures import WORKERS_PER_BASE, WORKERS_PER_GAS
from bot.replay import SAMPLE_LOOPS, Life, Player, Replay, Start, starts
from bot.review import tournament
from bot.review.report import Standing
from bot.review.standings import standings
from protocol.catalogue import UNITS, Category, UnitType, staple
from protocol.clock import loops

MINING_REACH = 10
WORKERS_PER_FIELD = 2
BASE_LASTS = loops(13 * 60)  # About how long two workers a field, or three a geyser, take.


class Game:
    def __init__(self, replay: Replay, player: int, decided: int | None = None) -> None:
        self.replay = replay
        self.me, self.them = replay.player(player), replay.opponent(player)
        self.ours, self.theirs = standings(self.me), standings(self.them)
        self.cutoff = decided or min(replay.loops, self.ours[-1].loop + SAMPLE_LOOPS)
        self.peers = tournament.peers(
            f"{self.me.race[0]}v{self.them.race[0]}", self.me.starting_workers
        )

    @cached_property
    def undecided(self) -> list[Standing]:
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
        fields, landed = set(), 0
        for hall, nearby in self._mineral_lines:
            if not present(hall, loop):
                continue
            lifted = next((each.loop for each in hall.morphs if UNITS[each.kind].flying), None)
            if lifted is not None and (lifted <= loop or not nearby):
                landed += loop - lifted < BASE_LASTS  # Where, the replay does not tell.
            else:
                fields |= {tag for tag, gone in nearby if gone is None or gone > loop}
        geysers = sum(
            present(life, loop) and loop - life.appeared < BASE_LASTS
            for life in self.lives(Category.GAS)
        )
        on_minerals = len(fields) * WORKERS_PER_FIELD + landed * WORKERS_PER_BASE
        return on_minerals + geysers * WORKERS_PER_GAS

    @cached_property
    def _by_category(self) -> dict[Category, list[Life]]:
        found: dict[Category, list[Life]] = {}
        for life in self.me.lives:
            if not life.hallucination:
                found.setdefault(UNITS[life.kind].category, []).append(life)
        return found

    @cached_property
    def _mineral_lines(self) -> list[tuple[Life, list[tuple[int, int | None]]]]:
        fields = [each for each in self.replay.deposits if not each.geyser]
        return [
            (
                hall,
                [(f.tag, f.mined_out) for f in fields if f.pos.distance(hall.pos) < MINING_REACH],
            )
            for hall in self.lives(Category.TOWNHALL)
        ]


def fielded(player: Player, loop: int, test: Callable[[UnitType], bool]) -> list[UnitType]:
    """What a player had ready, of the types that pass the test."""
    ready = (life for life in player.lives if life.ready_at(loop) and not life.hallucination)
    return [kind for life in ready if test(kind := life.type_at(loop))]
