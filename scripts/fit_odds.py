"""Write protocol/odds/fit.json: python -m scripts.fit_odds DATA/battles/train.jsonl

With --validate it writes nothing, and scores fits on the replays and patches left out of them.
"""

import argparse
import math
import zlib
from pathlib import Path

import numpy as np
from msgspec import json
from scipy.optimize import least_squares

from benchmarks.battle_scores import Fight, margins, print_beside_cost, read_fights
from protocol.odds.fighters import Fighter, Terms, access, fighter, terms
from protocol.odds.model import OVERWHELMING, Fit, OddsModel

TABLE = Path(__file__).parent.parent / "protocol" / "odds" / "fit.json"
# Ridge penalties. Each unit's worth is held close to that of units with its traits, so that the
# fit carries over to other players and patches.
SHARED_PENALTY = 0.5
UNIT_PENALTY = 2
USUAL_PRICE = 150
FOLDS = 5


def traits(each: Fighter) -> list[float]:
    """Dear units, flyers and spellcasters all do better than their cost."""
    return [math.log(each.price / USUAL_PRICE), each.kind.flying, not each.guns]


def fit(fights: list[Fight]) -> Fit:
    """Least squares of the fights' margins on the log odds, here in matrices for speed."""
    kinds = sorted({kind for fight in fights for side in fight.sides for kind in side.army})
    fighters = [fighter(kind) for kind in kinds]
    pair_terms = np.array([[terms(a, b) for b in fighters] for a in fighters])
    pair_access = np.array([[access(a, b) for b in fighters] for a in fighters])
    numbers = np.array(
        [[[side.army.get(kind, 0) for side in fight.sides] for fight in fights] for kind in kinds]
    )
    armed = (numbers.T @ pair_access).all(axis=(0, 2))
    numbers, real = numbers[:, armed], margins(fights)[armed]
    unit_traits = np.array([traits(each) for each in fighters])
    sizes = [1, len(Terms._fields), unit_traits.shape[1], len(kinds)]
    penalties = np.sqrt([0, SHARED_PENALTY, SHARED_PENALTY, UNIT_PENALTY]).repeat(sizes)

    def parts(guess: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        slope, weights, by_trait, by_unit = np.split(guess, np.cumsum(sizes[:-1]))
        return slope, weights, np.exp(unit_traits @ by_trait + by_unit)

    def errors(guess: np.ndarray) -> np.ndarray:
        slope, weights, worth = parts(guess)
        rates = pair_access * np.exp(pair_terms @ weights)
        ours, theirs = np.array(list(map(Fighter.weight, fighters, numbers, worth))).T
        ratio = (ours / (theirs @ rates)).sum(axis=1) / (theirs / (ours @ rates)).sum(axis=1)
        log_odds = np.log(np.sqrt(ratio).clip(1 / OVERWHELMING, OVERWHELMING))
        return np.concatenate([slope * log_odds - real, penalties * guess])

    _, weights, worth = parts(least_squares(errors, 0.5 * (penalties == 0), ftol=1e-6).x)
    return Fit(
        terms=dict(zip(Terms._fields, weights.round(2).tolist(), strict=True)),
        worth=dict(zip(kinds, worth.round(2).tolist(), strict=True)),
    )


def held_out_log_odds(fights: list[Fight], groups: list[object]) -> list[float]:
    """Each fight's, from a fit to the other groups."""
    grouped = list(zip(fights, groups, strict=True))
    models = {
        left_out: OddsModel(fit([fight for fight, group in grouped if group != left_out]))
        for left_out in set(groups)
    }
    return [
        math.log(models[group].odds(*(side.army for side in fight.sides)))
        for fight, group in grouped
    ]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="Real fights, one a line. Never the test set.")
    parser.add_argument("--validate", action="store_true")
    arguments = parser.parse_args()
    fights = read_fights(arguments.file)
    if arguments.validate:
        for title, groups in {
            "replays": [zlib.crc32(fight.replay.encode()) % FOLDS for fight in fights],
            "patches": [fight.patch for fight in fights],
        }.items():
            print(f"Leaving out {title}")
            print_beside_cost("odds", held_out_log_odds(fights, groups), fights)
    else:
        TABLE.write_bytes(json.format(json.encode(fit(fights))) + b"\n")
