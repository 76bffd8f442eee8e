"""The inputs of the win model: one player's leads over the other, each in one part of the game.

Swapping the players changes every sign, and more of any lead but a race's is never worse.
"""

from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from actors.opponent.features import RACES
from bot.reading.position import Positions, Series, Standing, running_average
from protocol.clock import loops

# The weight that a running average keeps from one sample to the next, 7 s later.
BRIEF, RECENT, LASTING, HABITUAL = 0.65, 0.8, 0.85, 0.97
WORKER_VALUE, BASE_VALUE, VALUE_OF_SUPPLY = 50, 400, 70
SHARE_SCALE = 3  # It brings a small ratio to the size of the others, which share one penalty.
LEVELS_SCALE = 4


class Part(Enum):
    ARMY = auto()
    ECONOMY = auto()
    TECH = auto()
    BANK = auto()
    RACE = auto()
    NO_BASE = auto()


class Lead(NamedTuple):
    part: Part
    values: Series


class Leads(NamedTuple):
    timed: dict[str, Lead]  # Their weights change through a game.
    units: dict[str, Series]  # By kind, as a share of an army.


def leads(known: Positions) -> Leads:
    ours, theirs = _assets(known.ours, known), _assets(known.theirs, known)
    spent = ("force", "economy", "technology", "bank")
    worth = sum(ours[name] + theirs[name] for name in spent) / 2 + 500

    def ratio(name: str, smoothing: float) -> Series:
        """`smoothing` is added to both sides, so that small numbers do not make large leads."""
        return np.asarray(np.log(ours[name] + smoothing) - np.log(theirs[name] + smoothing))

    def share(name: str) -> Series:
        return np.asarray(SHARE_SCALE * (ours[name] - theirs[name]) / worth)

    now = {
        "army": Lead(Part.ARMY, ratio("army", 500)),
        "force": Lead(Part.ARMY, ratio("force", 500)),
        "force_share": Lead(Part.ARMY, share("force")),
        "army_supply": Lead(Part.ARMY, ratio("army_supply", 20)),
        "workers": Lead(Part.ECONOMY, ratio("workers", 5)),
        "income": Lead(Part.ECONOMY, ratio("income", 300)),
        "bases": Lead(Part.ECONOMY, ratio("bases", 0.25)),
        "economy_share": Lead(Part.ECONOMY, share("economy")),
        "technology": Lead(Part.TECH, ratio("technology", 500)),
        "technology_share": Lead(Part.TECH, share("technology")),
        "levels": Lead(Part.TECH, (ours["levels"] - theirs["levels"]) / LEVELS_SCALE),
        "research": Lead(Part.TECH, (ours["research"] - theirs["research"]) / LEVELS_SCALE),
        "bank_share": Lead(Part.BANK, share("bank")),
        "larvae": Lead(Part.BANK, ratio("larvae", 10)),
    }
    averages = running_average(np.column_stack([lead.values for lead in now.values()]), LASTING)
    lasting = {
        f"lasting_{name}": Lead(lead.part, average)
        for (name, lead), average in zip(now.items(), averages.T, strict=True)
    }
    history = {
        "mined": Lead(Part.ECONOMY, SHARE_SCALE * ratio("mined", 1000)),
        "spends_promptly": Lead(Part.BANK, running_average(-ratio("unspent", 500), HABITUAL)),
        "army_kept": Lead(Part.ARMY, -ratio("army_lost", 500)),
        "army_kept_lately": Lead(Part.ARMY, -ratio("army_lost_lately", 500)),
        "workers_kept": Lead(Part.ECONOMY, -ratio("workers_lost", 8)),
        "workers_kept_lately": Lead(Part.ECONOMY, -ratio("workers_lost_lately", 4)),
        "buildings_kept": Lead(Part.TECH, -ratio("buildings_lost", 500)),
    }
    always = np.ones_like(worth)
    races = {
        race.lower(): Lead(
            Part.RACE, always * ((known.ours.race is race) - (known.theirs.race is race))
        )
        for race in RACES
    }
    size = (ours["force"] + theirs["force"]) / 2 + 1000
    units = {
        kind: (known.ours.units.get(kind, 0) - known.theirs.units.get(kind, 0)) / size
        for kind in sorted(known.ours.units | known.theirs.units)
    }
    return Leads(now | lasting | history | races, units)


def _assets(standing: Standing, known: Positions) -> dict[str, Series]:
    """Spending comes in rounds, so it is averaged over a few samples. A loss counts at once."""
    raw = standing.figures
    army_lost, workers_lost = raw["army_lost"], raw["workers_lost"]
    economy_lost = WORKER_VALUE * workers_lost + BASE_VALUE * raw["bases_lost"]
    none = np.zeros_like(army_lost)
    held_and_lost = {
        "army": (raw["army"], army_lost),
        "force": (raw["army"] + raw["army_in_progress"], army_lost),
        "army_supply": ((raw["supply_used"] - raw["workers"]).clip(0), army_lost / VALUE_OF_SUPPLY),
        "workers": (raw["workers"], workers_lost),
        "economy": (raw["economy"] + raw["economy_in_progress"], economy_lost),
        "technology": (raw["technology"] + raw["technology_in_progress"], none),
        "income": (raw["income"], none),
        "bank": (raw["bank"], none),
        "larvae": (raw["larvae"], none),
    }
    held, lost = (np.column_stack(each) for each in zip(*held_and_lost.values(), strict=True))
    steadied = (running_average(held + lost, BRIEF) - lost).clip(0)
    losses = np.column_stack([army_lost, workers_lost])
    army_lately, workers_lately = (losses - running_average(losses, RECENT)).T
    minutes = np.diff(known.loops, prepend=0) / loops(60)
    return (
        raw
        | dict(zip(held_and_lost, steadied.T, strict=True))
        | {
            "research": raw["upgrades"] - raw["levels"],
            "unspent": raw["bank"],
            "mined": (raw["income"] * minutes).cumsum(dtype=np.float32),
            "army_lost_lately": army_lately,
            "workers_lost_lately": workers_lately,
        }
    )
