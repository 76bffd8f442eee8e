"""Small made-up games for tests: say only what matters, and the rest is filled in."""

from itertools import count
from typing import Any

from protocol.advice import RULES, Advice, Directive, Role
from protocol.catalogue import UNITS, Category, Race
from protocol.consultation import Question
from protocol.features import Features
from protocol.game import GameStarted, Map
from protocol.geometry import Point
from protocol.intel import Intel, Sighting
from protocol.moments import Moment, MomentKind
from protocol.plan import Plan
from protocol.snapshot import MAX_SUPPLY, Snapshot, Unit
from protocol.tick import Situation
from protocol.trust import Subject

GAME = "sample"
HOME = Point(30.5, 30.5)
MIDFIELD = Point(80.5, 80.5)
ENEMY_HOME = Point(130.5, 130.5)

_serial = count(1)


def started(race: Race = Race.PROTOSS, against: Race = Race.ZERG) -> GameStarted:
    bases = (HOME, Point(55.5, 30.5), Point(30.5, 60.5), Point(105.5, 130.5), ENEMY_HOME)
    return GameStarted(race, against, Map("Sample", HOME, (ENEMY_HOME,), bases), game=GAME)


def unit(kind: str, at: Point = HOME, **fields: Any) -> Unit:
    """A finished unit or structure in full health."""
    whole: dict[str, Any] = {
        "tag": next(_serial),
        "health": UNITS[kind].health,
        "shields": UNITS[kind].shields,
    }
    return Unit(kind=kind, pos=at, **whole | fields)


def units(number: int, kind: str, at: Point = HOME, **fields: Any) -> list[Unit]:
    return [unit(kind, at, **fields) for _ in range(number)]


def snapshot(loop: int = 0, **fields: Any) -> Snapshot:
    """Supply and the worker count follow from `own`, unless they are given."""
    fields = {name: tuple(v) if isinstance(v, list) else v for name, v in fields.items()}
    own: tuple[Unit, ...] = fields.get("own", ())
    implied: dict[str, Any] = {
        "supply_used": sum(each.type.supply for each in own),
        "supply_cap": min(MAX_SUPPLY, sum(each.type.supply_provided for each in own if each.ready)),
        "workers": sum(each.type.category is Category.WORKER for each in own),
    }
    return Snapshot(loop, game=GAME, **implied | fields)


def situation(
    loop: int = 0, *, intel: Intel | None = None, plan: Plan | None = None, **fields: Any
) -> Situation:
    """Intel holds the enemies in view, unless it is given."""
    now = snapshot(loop, **fields)
    in_view = Intel(
        sightings=tuple(Sighting(each.tag, each.kind, each.pos, loop) for each in now.enemy),
        first_seen={each.type.base: loop for each in now.enemy},
    )
    return Situation(now, intel or in_view, plan or Plan(), game=GAME)


def advice(
    role: Role = Role.STRATEGIC, *, asked: int = 0, advisor: str = "sage", **directive: Any
) -> Advice:
    wanted = Directive(**directive)
    return Advice(f"q{next(_serial)}", advisor, role, RULES, asked, wanted, "Trust me.", game=GAME)


def moment(
    kind: MomentKind = MomentKind.ENEMY_TECH_SEEN, loop: int = 0, text: str = "News.", **fields: Any
) -> Moment:
    return Moment(kind, loop, text, game=GAME, **fields)


def question(
    subject: Subject, kind: MomentKind = MomentKind.ENEMY_TECH_SEEN, loop: int = 0, **features: Any
) -> Question:
    facts, summary = Features(moment=kind, **features), "Time: early"
    id = f"q{next(_serial)}"
    return Question(id, subject, loop, moment(kind, loop), facts, summary, (), game=GAME)
