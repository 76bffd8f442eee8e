"""Positions and commands that the coaching tests share."""

from actors.coach.schema import load_voices
from actors.config.folder import locate
from actors.llm.models import Model, ModelEntry
from actors.testing import ENEMY_HOME, GAME, situation, unit, units
from protocol.catalogue import PRODUCTS
from protocol.coaching import CoachCommand, Domain, Topic, Urgency
from protocol.snapshot import Order, Score
from protocol.trust import Subject

MODEL = Model("scripted", ModelEntry(model="scripted-1"), "http://127.0.0.1", "dummy")
VOICES = load_voices(locate("coaches"))
VOICE = Subject("directive", "coach", "rules", "0")
LATER = 5000  # Well past the opening.


def command(predicate=None, *, at=1000, domain=Domain.MILITARY, **fields):
    usual = {
        "id": f"{domain}-{at}",
        "voice": VOICE,
        "urgency": Urgency.STRATEGIC,
        "topic": Topic.OPEN,
        "text": "Apply more pressure",
    }
    return CoachCommand(loop=at, domain=domain, predicate=predicate, game=GAME, **usual | fields)


def making(*names):
    return tuple(Order(PRODUCTS[name].ability) for name in names)


def base(hall, worker, *others, busy=True):
    """A base that gives the coach nothing to say."""
    return [
        unit(hall, ideal_harvesters=22, orders=making(worker) if busy else ()),
        *units(16, worker),
        *map(unit, others),
    ]


def protoss(*others, busy=True):
    return base("NEXUS", "PROBE", "PYLON", "GATEWAY", "CYBERNETICSCORE", *others, busy=busy)


def terran(*others):
    return base("ORBITALCOMMAND", "SCV", "SUPPLYDEPOT", "BARRACKS", *others)


def zerg(*others):
    return base("HATCHERY", "DRONE", "OVERLORD", "SPAWNINGPOOL", "QUEEN", *others)


def playing(own, loop=LATER, *, enemy=(), **fields):
    """Their main has been scouted, there is supply to spare, and money is coming in."""
    usual = {"minerals": 200, "gas": 200, "supply_cap": 100, "score": Score(900, 300)}
    return situation(loop, own=own, enemy=[THEIR_MAIN, *enemy], **usual | fields)


THEIR_MAIN = unit("HATCHERY", ENEMY_HOME)
