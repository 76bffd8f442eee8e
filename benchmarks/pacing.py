"""Whether the 12-worker clock lines up simulated games that start with 8 workers and with 12.

The built-in players follow one build by supply from both starts, undisturbed. The clock was not
fitted to them, and they are not people: this checks its arithmetic of income and spending.
"""

from itertools import product
from statistics import mean, median

from actors.opponent.classifier_models import playbook_in
from actors.opponent.features import RACES
from actors.opponent.observed_build import PHASE_LOOPS, Clue, ObservedBuild, PhaseWindow, kinds_of
from protocol.catalogue import UNITS, Category, Race, patch_of, staple
from protocol.clock import TICK_LOOPS, loops, seconds
from protocol.geometry import Point
from protocol.pace import USUAL_PACE, Pace
from sc2sim.game import Game
from sc2sim.maps import load_map
from sc2sim.opponents.opponent import Opponent

BUILDS = ("timing", "power", "macro", "air")
COMPARED = (Category.TOWNHALL, Category.PRODUCTION, Category.TECH)
UNTIL = loops(5 * 60)
HOME, TARGET = Point(0, 0), Point(100, 100)  # These builds have no proxies.


def played(race: Race, build: str, workers: int) -> ObservedBuild:
    patch = patch_of("5.0.16" if workers == 8 else "5.0.15")
    game = Game(load_map("Highlands"), (race, Race.TERRAN), workers=workers, patch=patch)
    side = game.world.players[0]
    game.minds.append(Opponent(game.world, side, build, "hard", seed=1))
    given = {unit.tag for unit in side.units.values() if unit.kind.is_structure}
    clues: dict[tuple[int, str], Clue] = {}
    while game.world.loop < Pace(workers).actual(UNTIL) and not game.over:
        for unit in side.units.values():
            place = HOME if unit.tag in given else Point(10, 10)
            for kind in kinds_of(UNITS[unit.kind.base], place, HOME, TARGET):
                clues.setdefault((unit.tag, kind), Clue(game.world.loop, kind))
        game.run(TICK_LOOPS)
    return ObservedBuild(race, clues.values())


def main() -> None:
    pairs = [(played(*each, 12), played(*each, 8)) for each in product(RACES, BUILDS)]
    playbook, opening = playbook_in(), PhaseWindow.ending(PHASE_LOOPS)
    for name, pace in (("own clock", USUAL_PACE), ("paced", Pace(8))):
        lags, workers, same = [], [], 0
        for usual, slower in ((usual, slower.paced(pace)) for usual, slower in pairs):
            lags += [
                seconds(late - early)
                for kind, starts in usual.loops.items()
                if UNITS[kind].category in COMPARED
                for early, late in zip(starts, slower.loops.get(kind, ()), strict=False)
                if early
            ]
            worker = staple(usual.race, Category.WORKER).name
            workers.append(slower.count(worker, 0, UNTIL) - usual.count(worker, 0, UNTIL))
            first, second = (playbook.label(each, opening, UNTIL) for each in (usual, slower))
            same += bool(first and second and first.archetype is second.archetype)
        print(
            f"{name}: {len(lags)} structures start {median(lags):+.0f} s late at the median; "
            f"{mean(workers):+.1f} workers at 5:00; the same opening in {same} of {len(pairs)}"
        )


if __name__ == "__main__":
    main()
