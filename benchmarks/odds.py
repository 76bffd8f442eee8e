"""Do the odds judge real fights better than counting cost?

uv run python benchmarks/odds.py DATA/battles/test.jsonl
"""

import argparse
import math
from pathlib import Path

from battle_scores import print_beside_cost, read_fights

from protocol.odds import odds

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="Real fights, one a line.")
    fights = read_fights(parser.parse_args().file)
    chances = [odds(*(side.army for side in fight.sides)) for fight in fights]
    print_beside_cost("odds", [math.log(each) for each in chances], fights)
