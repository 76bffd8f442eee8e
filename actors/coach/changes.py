"""Two moments of a game and the difference between them, written out for the judge."""

from collections import Counter

from actors.coach.progress import Progress
from protocol.catalogue import PRODUCTS, UNITS, Category
from protocol.clock import timestamp
from protocol.game import Map
from protocol.snapshot import Unknowable


def before_and_after(before: Progress, after: Progress, map: Map | None) -> str:
    old, new = before.snapshot, after.snapshot
    started = [
        f"+{number}x {name}"
        for name, number in (after.starts - before.starts).most_common()
        if name in PRODUCTS and PRODUCTS[name].ability
    ]
    bank = [f"Minerals: {new.minerals - old.minerals:+}", f"Gas: {new.gas - old.gas:+}"]
    killed, lost = new.score.killed - old.score.killed, new.score.lost - old.score.lost
    return "\n".join(
        [
            *_state("BEFORE", before, map),
            *_state("AFTER", after, map),
            "CHANGES",
            ", ".join([*started, *bank]),
            f"Trades: killed {killed:.0f}, lost {lost:.0f}",
        ]
    )


def _state(heading: str, moment: Progress, map: Map | None) -> list[str]:
    state = moment.snapshot
    kinds = Counter(unit.type.base for unit in state.own if not unit.hallucination)
    owned = (
        f"{number}x {kind}"
        for kind, number in kinds.most_common()
        if UNITS[kind].category is not Category.TRANSIENT
    )
    return [
        f"{heading} ({timestamp(state.loop)})",
        f"Minerals: {state.minerals}, Gas: {state.gas}, "
        f"Supply: {state.supply_used:.0f}/{state.supply_cap}",
        ", ".join(owned),
        f"Army position: {_position(moment, map)}",
    ]


def _position(moment: Progress, map: Map | None) -> str:
    if not map or not map.enemy_starts or not moment.snapshot.knows(Unknowable.UNIT_POSITIONS):
        return "unknown"
    if (army := moment.army_centre) is None:
        return "no army"
    theirs = min(map.enemy_starts, key=army.distance)
    return (
        f"{army.distance(map.start):.0f} cells from home, {army.distance(theirs):.0f} from theirs"
    )
