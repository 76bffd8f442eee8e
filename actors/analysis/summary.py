"""The one compact description of the game that prompts use or add to."""

from collections import Counter
from collections.abc import Iterable

from actors.analysis.history import GameHistory
from actors.analysis.measures import Piece, in_contact, value
from protocol.advice import Directive
from protocol.catalogue import UNITS, Category
from protocol.clock import timestamp
from protocol.game import GameStarted
from protocol.playbook import UNKNOWN
from protocol.snapshot import Unknowable
from protocol.tick import Situation
from protocol.wording import describe


def summarise(start: GameStarted, now: Situation, history: GameHistory) -> str:
    lines = summary_lines(start, now, history)
    return "\n".join(f"{heading}: {text}" for heading, text in lines.items() if text)


def summary_lines(start: GameStarted, now: Situation, history: GameHistory) -> dict[str, object]:
    """By heading. One with nothing to say is false."""
    state, intel, read = now.snapshot, now.intel, now.intel.read
    army = [*state.ours(Category.ARMY), *state.ours(Category.SUPPORT)]
    enemy_army = intel.theirs(Category.ARMY)
    structures = [unit for unit in state.structures() if unit.type.value]
    engaged, engaging = in_contact(state)
    fog = " seen" if state.knows(Unknowable.VISION) else ""
    return {
        "Time": f"{timestamp(state.loop)}, {start.race} (us) against {intel.enemy_race}",
        "Bank": f"{state.minerals} minerals, {state.gas} gas",
        "Income": f"{state.score.mineral_income:.0f} minerals, {state.score.gas_income:.0f} gas",
        "Supply": f"{state.supply_used:.0f}/{state.supply_cap}, {state.workers} workers",
        "Plan": now.plan.name != "none" and f"{now.plan.name}, stance {now.plan.stance}",
        "Stance": now.plan.name == "none" and now.plan.stance != "hold" and now.plan.stance,
        "Standing advice": now.plan.advised != Directive() and describe(now.plan.advised),
        f"Army (value {value(army)})": unit_counts(army) or "none",
        "Structures": unit_counts(unit for unit in structures if unit.ready),
        "Building": unit_counts(unit for unit in structures if not unit.ready),
        "Upgrades": ", ".join(state.upgrades),
        f"Enemy army{fog} (value {value(enemy_army)})": unit_counts(enemy_army) or "none",
        f"Enemy structures{fog}": unit_counts(s for s in intel.sightings if s.type.is_structure),
        "Read": read.archetype != UNKNOWN and str(read),
        "Likely next": read.confident and read.next and read.next.title,
        "In our base": unit_counts(unit for unit in state.enemy if unit.tag in intel.intruders),
        "In contact": engaged and f"value {value(engaged)} of ours, {value(engaging)} of theirs",
        "Trades": f"killed {state.score.killed:.0f}, lost {state.score.lost:.0f}",
        "So far": history.story(),
        "Lately": " | ".join(history.lately()),
    }


def unit_counts(pieces: Iterable[Piece]) -> str:
    counts = Counter([UNITS[piece.kind].base for piece in pieces])
    return ", ".join(f"{number}x {kind}" for kind, number in counts.most_common())
