"""Made-up games. Left alone, each player runs one base without fault and nothing happens."""

from datetime import UTC, datetime, timedelta
from itertools import count

from msgspec.structs import replace

from bot.replay import SAMPLE_LOOPS, Change, Death, Deposit, Life, Player, Replay, Sample
from protocol.catalogue import Category, Race, staple
from protocol.clock import loops
from protocol.game import Result
from protocol.geometry import Point

VERSION = "5.0.14"
HOMES = {1: Point(30.0, 30.0), 2: Point(150.0, 150.0)}
NATURAL = Point(60.0, 30.0)
THEIR_SIDE = Point(110.0, 110.0)
TAGS = (index << 18 | 1 for index in count(1))


def at(minutes, seconds=0):
    return loops(60 * minutes + seconds)


class Side:
    def __init__(self, number, race, name, end, workers):
        self.number, self.race, self.name, self.end = number, race, name, end
        self.account = f"2-S2-1-{sum(map(ord, name))}"
        self.lives, self.upgrades, self.figures = [], [], []
        self.worker = staple(race, Category.WORKER).name
        self.hall = self.has(staple(race, Category.TOWNHALL).name)
        self.has(self.worker, workers)
        for made in range(1, 15 - workers):
            self.has(self.worker, born=made * 272)

    def has(self, kind, number=1, *, born=0, pos=None, **fields):
        for _ in range(number):
            life = Life(
                next(TAGS),
                self.number,
                kind,
                pos or HOMES[self.number],
                born,
                born,
                version=VERSION,
            )
            self.lives.append(replace(life, **fields))
        return self.lives[-1]

    def builds(self, kind, started, finished, **fields):
        return self.has(kind, born=started, finished=finished, **fields)

    def loses(self, kind, number, loop, *, to, pos=THEIR_SIDE, born=1):
        self.has(kind, number, born=born, death=Death(loop, pos, 3 - self.number, to))

    def morphs(self, life, loop, kind):
        changed = replace(life, morphs=(*life.morphs, Change(loop, kind)))
        self.lives[self.lives.index(life)] = changed
        return changed

    def shows(self, start, end, **figures):
        """These figures, or functions of the loop, in each sample from `start` until `end`."""
        self.figures.append((start, end, figures))

    def player(self, result):
        samples = tuple(self._sample(loop or 1) for loop in range(0, self.end + 1, SAMPLE_LOOPS))
        lives = tuple(sorted(self.lives, key=lambda life: life.appeared))
        upgrades = tuple(self.upgrades)
        return Player(
            self.number, self.name, self.race, result, samples, lives, upgrades, self.account
        )

    def _sample(self, loop):
        workers = sum(life.kind == self.worker and life.alive_at(loop) for life in self.lives)
        made = 15.0 if loop < at(0, 40) else 100.0
        sample = Sample(loop, 100, 0, 55 * workers, 0, workers, float(workers), made)
        for start, end, figures in self.figures:
            if start <= loop < end:
                now = {name: f(loop) if callable(f) else f for name, f in figures.items()}
                sample = replace(sample, **now)
        return sample


class MadeUp:
    def __init__(
        self, race=Race.PROTOSS, *, minutes=8, names=("Ada", "Bo"), workers=12, day=1, map="Acre"
    ):
        self.me = Side(1, race, names[0], at(minutes), workers)
        self.them = Side(2, Race.TERRAN, names[1], at(minutes), workers)
        self.results = (Result.DEFEAT, Result.VICTORY)
        self.map, self.played = map, datetime(2024, 5, 1, 12, tzinfo=UTC) + timedelta(days=day)

    def replay(self):
        fields = tuple(
            Deposit(next(TAGS), Point(base.x - 7, base.y + offset), geyser=False)
            for base in (*HOMES.values(), NATURAL)
            for offset in range(-4, 4)
        )
        players = (self.me.player(self.results[0]), self.them.player(self.results[1]))
        return Replay(self.map, VERSION, self.played, self.me.end, players, fields)


def blocked(seconds=60, **game):
    """A game whose one mistake is a supply block at 3:00, in which the bank rises 20 a second."""
    made_up = MadeUp(**game)
    made_up.me.shows(at(3), at(3, seconds), supply_made=31.0, supply_used=31.0)
    made_up.me.shows(at(3), at(3, seconds), minerals=lambda loop: (loop - at(3)) * 200 // 224)
    return made_up
