"""How many players get their opening named, and whether the evidence for each name is so."""

import argparse
from collections import Counter
from pathlib import Path
from time import process_time

from actors.opponent.classifier_models import playbook_in
from benchmarks.fact_checks import contradictions
from benchmarks.plain_reading import read_plainly
from bot.reading.opponent import PlayedBuilds
from bot.replay import PlayerFacts, find_replays, load
from bot.review.named_builds import named_builds, opening_in
from protocol.clock import loops
from protocol.facts import Side

LONG_ENOUGH = loops(4 * 60)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("replays", type=Path, nargs="+")
    parser.add_argument("--cache", type=Path)
    parser.add_argument("--verify-every", type=int, default=1, metavar="N")
    options = parser.parse_args()
    playbook, counts, spent = playbook_in(), Counter[str](), 0.0
    paths = find_replays(options.replays)
    for index, path in enumerate(paths):
        replay = load(path, options.cache and options.cache / "replays")
        verify = index % options.verify_every == 0
        reading = read_plainly(path, options.cache and options.cache / "plain") if verify else None
        for player in replay.players:
            began = process_time()
            played = PlayedBuilds(replay, player, playbook)
            builds = named_builds(played, PlayerFacts(player, Side.US))
            spent += process_time() - began
            if played.end > LONG_ENOUGH:
                counts["players in games of over four minutes"] += 1
                counts["with a named opening"] += opening_in(builds) is not None
            if reading:
                facts = [fact for build in builds for fact in build.evidence.facts]
                counts["facts checked"] += len(facts)
                for complaint in contradictions(facts, reading, player.id):
                    counts["facts that are not so"] += 1
                    print(path.stem, player.id, complaint)
    print(dict(counts), f"{1000 * spent / len(paths):.1f} ms a game")


if __name__ == "__main__":
    main()
