"""The macro measures beside tournament play: python scripts/check_macro_measures.py PRO_FOLDER

Only the training events are read, and only players who are short of the supply limit.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import quantiles

from split import training_replays

from actors.analysis import macro
from bot.replay import Player, PlayerFacts, load, starts
from protocol.catalogue import Category, Race, staple
from protocol.facts import Side

BAND = 500  # Of income.
FEWEST = 30


def readings(player: Player) -> Iterator[tuple[str, int, float, float]]:
    """A measure's name, the income, what the player did, and what the measure says."""
    facts, provider = PlayerFacts(player, Side.US), staple(player.race, Category.SUPPLY)
    busy_until = 0
    for start in (each for each in starts(player) if each.kind == provider.name):
        now = facts.sample(start.loop)
        if start.loop > busy_until and now.supply_made < macro.NEARLY_MAXED:
            free = now.supply_made - now.supply_used
            yield "supply free at a start", now.income, free, macro.supply_margin(now.income)
        busy_until = start.loop + provider.build_loops
    for now in player.samples[::8]:
        if now.supply_used >= macro.NEARLY_MAXED:
            yield "workers when maxed", 0, now.workers, macro.ENOUGH_WORKERS
            break
        yield "bank", now.income, now.bank, macro.usual_bank(now.income)
        if player.race is not Race.ZERG:
            had = facts.had(("structures",), now.loop, unfinished=True).units
            maker = "GATEWAY" if player.race is Race.PROTOSS else "BARRACKS"
            wanted = macro.makers_wanted(maker, had, now.income, now.bank)
            yield f"{player.race} makers wanted", now.income, wanted, 0
        else:
            had = facts.had(("townhall", "LARVA"), now.loop).units
            larvae = had.pop("LARVA", 0)
            yield "larvae a hall", now.income, larvae / max(1, sum(had.values())), 3


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("events", type=Path)
    parser.add_argument("--every", type=int, default=16, help="use one game in this many")
    parser.add_argument("--cache", type=Path)
    options = parser.parse_args()
    found = defaultdict(list)
    for path in training_replays(options.events)[:: options.every]:
        for player in load(path, options.cache).players:
            for name, income, did, said in readings(player):
                found[name, income // BAND * BAND].append((did, said))
    print("measure, income: players' 10th, 25th, 50th, 75th and 90th percentiles | the measure")
    for (name, income), rows in sorted(found.items()):
        if len(rows) >= FEWEST:
            did, said = (quantiles(column, n=20) for column in zip(*rows, strict=True))
            spread = " ".join(f"{did[each]:.0f}" for each in (1, 4, 9, 14, 17))
            print(f"{name}, {income}: {spread} | {said[9]:.0f}")


if __name__ == "__main__":
    main()
