"""Whether a copied game plays as its original does, and what a copy costs at 200 supply.

    uv run python benchmarks/copying.py [--games 3] [--minutes 12]

Each game is played twice: left alone, and copied again and again, with every copy played on.
Both the copies and the game that was copied must show and order all that the lone game did.
"""

import argparse
import gc
import sys
import time
from collections import Counter
from dataclasses import replace
from itertools import cycle

from msgspec.structs import replace as replace_in

from actors.wiring import RoomConfig
from bot.game.direct import DirectMatch
from bot.game.options import Difficulty, Match, OpponentChoice
from protocol.catalogue import UNITS, Race
from protocol.clock import loops
from protocol.snapshot import MAX_SUPPLY, Snapshot
from protocol.tick import Intents

RACES = ("terran", "zerg", "protoss")
ARMIES = {
    Race.PROTOSS: ("ZEALOT", "STALKER", "STALKER", "SENTRY", "IMMORTAL", "HIGHTEMPLAR"),
    Race.TERRAN: ("MARINE", "MARINE", "MARINE", "MARAUDER", "SIEGETANK", "MEDIVAC"),
    Race.ZERG: ("ZERGLING", "ZERGLING", "ZERGLING", "ZERGLING", "ROACH", "HYDRALISK", "RAVAGER"),
}
REINFORCED_AT = loops(7 * 60)
TIMED = 30  # Copies in a row, so that collecting the earlier ones is counted too.
PLAYED_ON = loops(20)
PAUSE = loops(30)  # Between two copies for the same reason.


def begin(config, seed, minutes):
    opponent = OpponentChoice(RACES[seed % len(RACES)], "macro")
    match = Match(opponent=opponent, difficulty=Difficulty.HARD, seed=seed, max_minutes=minutes)
    return DirectMatch(match, config)


def reinforce(match):
    """Bring both sides to 200 supply, with armies that meet in the middle of the map."""
    world = match.game.world
    for player in world.players:
        if "PSISTORMTECH" not in player.upgrades and player.race is Race.PROTOSS:
            player.learn("PSISTORMTECH")
        way = player.start.distance(world.enemy_of(player).start)
        camp = player.start.towards(world.enemy_of(player).start, way / 2 - 10)
        for number, kind in enumerate(cycle(ARMIES[player.race])):
            if player.supply_used >= MAX_SUPPLY:
                break
            place = world.ground.nearest_open(camp.x + number % 12 - 6, camp.y + number // 12 - 5)
            world.spawn(kind, player, place).energy = UNITS[kind].energy


def step(match):
    before = match.loop
    match.step()
    if before < REINFORCED_AT <= match.loop:
        reinforce(match)


def record(match):
    """What is seen and ordered from now on, by loop. Each room gives its game another name."""
    told = {}

    def note(message):
        told[message.loop, type(message)] = replace_in(message, game="")

    match.room.subscribe(Snapshot, note)
    match.room.subscribe(Intents, note)
    return told


def reasons_to_copy(match, advised):
    world = match.game.world
    yield "at any time"
    if any(unit.engaged for unit in world.units.values()):
        yield "in a fight"
    if world.zones:
        yield "with a spell hanging"
    if match.loop in advised:
        yield "with advice in flight"


def check(config, seed, minutes, copies):
    """The number of copies and originals that played otherwise than the lone game."""
    with begin(config, seed, minutes) as alone:
        truth = record(alone)
        while not alone.over:
            step(alone)
    advised = {each.answered_loop for each in alone.room.summary.advice}
    strays, due = 0, Counter()
    with begin(config, seed, minutes) as match:
        told = record(match)
        while not match.over:
            if reasons := [r for r in reasons_to_copy(match, advised) if due[r] <= match.loop]:
                copies.update(reasons)
                for reason in reasons:
                    due[reason] = match.loop + PAUSE
                twin = match.copy()
                twin_told = record(twin)
                while twin.loop < match.loop + PLAYED_ON and not twin.over:
                    step(twin)
                strays += not twin_told or any(truth.get(k) != v for k, v in twin_told.items())
            step(match)
    return strays + (told != truth)


def cpu_ms(work):
    began = time.process_time()
    work()
    return (time.process_time() - began) * 1000


def time_copies(config, seed):
    with begin(config, seed, 40) as match:
        while match.loop < REINFORCED_AT and not match.over:
            step(match)
        match.run(loops(1))
        players = match.game.world.players
        sides = " and ".join(f"{each.supply_used:.0f} ({each.race})" for each in players)
        gc.collect()
        copying = cpu_ms(lambda: all(match.copy() for _ in range(TIMED))) / TIMED
        playing = cpu_ms(lambda: match.run(loops(10)))
    print(f"{sides} supply: a copy {copying:.1f} ms, the next ten seconds {playing:.0f} ms")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=3)
    parser.add_argument("--minutes", type=float, default=12)
    args = parser.parse_args()
    config = replace(RoomConfig.load(), advisor_folder=None)
    for seed in range(args.games):
        time_copies(config, seed)
    copies = Counter()
    strays = sum(check(config, seed, args.minutes, copies) for seed in range(args.games))
    for reason, number in copies.items():
        print(f"{number} copies {reason}")
    print(f"{strays} played otherwise than the game that was left alone")
    sys.exit(bool(strays))


if __name__ == "__main__":
    main()
