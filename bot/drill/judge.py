"""Our chance of winning, from all that both sides have. `scripts/fit_drill_judge.py` fits it."""

import hashlib
from functools import cache
from importlib.resources import files
from math import exp, log
from typing import TYPE_CHECKING

from msgspec import Struct, json

from bot.game.options import PlayedRace
from protocol.clock import seconds
from protocol.game import Result
from protocol.odds import odds

if TYPE_CHECKING:
    from bot.game.direct import DirectMatch
    from sc2sim.seat import Assets

# Added to both sides of each ratio, so that a little against nothing is not a rout.
SMOOTHING = {"army": 600, "defence": 1500, "workers": 8, "bases": 2, "tech": 1500, "worth": 2000}
USUAL_MINUTE = 8
ENDINGS = {Result.VICTORY: 1.0, Result.DEFEAT: 0.0, Result.TIE: 0.5}


class Judge(Struct, frozen=True):
    """A logistic model. The weights of `leads` are never negative, so more is never worse."""

    weights: dict[str, float]

    @property
    def digest(self) -> str:
        return hashlib.sha256(json.encode(self.weights)).hexdigest()[:12]

    def chance(self, ours: "Assets", theirs: "Assets", loop: int) -> float:
        terms = leads(ours, theirs) | setting(ours, theirs, loop)
        return 1 / (1 + exp(-sum(self.weights[name] * each for name, each in terms.items())))

    def chance_in(self, game: "DirectMatch") -> float:
        if game.game.over:
            return ENDINGS[game.result]
        return self.chance(*game.assets(), game.loop)


def leads(ours: "Assets", theirs: "Assets") -> dict[str, float]:
    """Logarithms of ours over theirs."""
    ratios = {
        name: log((getattr(ours, name) + extra) / (getattr(theirs, name) + extra))
        for name, extra in SMOOTHING.items()
    }
    # The odds of a fight count for as much as there is to fight with.
    at_stake = (fighting := ours.army + theirs.army) / (fighting + 4 * SMOOTHING["army"])
    return ratios | {"odds": at_stake * log(odds(ours.force, theirs.force))}


def setting(ours: "Assets", theirs: "Assets", loop: int) -> dict[str, float]:
    """What no advice can change."""
    return {
        "constant": 1,
        "time": seconds(loop) / 60 / USUAL_MINUTE - 1,
        **{f"as {race}": float(ours.race == race) for race in PlayedRace},
        **{f"against {race}": float(theirs.race == race) for race in PlayedRace},
    }


@cache
def fitted_judge() -> Judge:
    return json.decode(files(__package__).joinpath("judge.json").read_bytes(), type=Judge)
