"""The named facts that advisors' rules can test."""

from enum import StrEnum
from typing import Literal

from msgspec import Struct

from protocol.advice import Directive, Stance, Value
from protocol.moments import Phase
from protocol.playbook import UNKNOWN, Style


class Temper(StrEnum):
    """How the opponent seems to be playing."""

    AGGRESSIVE = "aggressive"
    GREEDY = "greedy"
    EVEN = "even"


class Repertoire(Struct, frozen=True):
    """A strategy, and every unit, structure and upgrade that its file names."""

    name: str
    names: tuple[str, ...]


class Features(Struct, frozen=True, kw_only=True):
    """docs/advisors.md says what each one means.

    One that is None was not measured, as in an older log. A rule that tests it does not fire.
    """

    moment: str
    phase: Phase = Phase.OPENING
    minute: float = 0
    stance: Stance = Stance.HOLD
    minerals: float = 0
    gas: float = 0
    supply_used: float = 0
    supply_left: float = 0
    workers: float = 0
    bases: float = 1
    saturation: float = 0
    production_per_base: float = 0
    static_defence: float = 0
    army_supply: float = 0
    anti_air_share: float = 0
    detection: bool = False
    army_ratio: float = 1
    fight_ratio: float = 1
    under_attack: bool = False
    enemy_race: Literal["protoss", "terran", "zerg", "unknown"] = "unknown"
    enemy_temper: Temper = Temper.EVEN
    enemy_bases: float = 1
    enemy_air_share: float = 0
    enemy_armored_share: float = 0
    enemy_light_share: float = 0
    enemy_cloak: bool = False
    enemy_archetype: str = UNKNOWN
    enemy_style: Style = Style.STANDARD
    enemy_next: str = UNKNOWN
    have: tuple[str, ...] = ()
    enemy_has: tuple[str, ...] = ()
    race: Literal["protoss", "terran", "zerg"] | None = None
    opponent: str | None = None  # The name under which memory files the game.
    seen_main: bool | None = None
    seen_natural: bool | None = None
    count: dict[str, int] | None = None  # By usual form, and a Lair also as a Hatchery.
    enemy_count: dict[str, int] | None = None
    odds: float | None = None
    trade: float | None = None
    enemy_army_age: float | None = None
    weak_share: float | None = None
    # The playbook's answers, for a rule to give and not to test: to the read, and to its sequel.
    counter: Directive = Directive()
    strong: tuple[str, ...] = ()
    next_counter: Directive = Directive()
    strategy: Repertoire | None = None  # In play: for a strict advisor to keep to, not to test.
    extra: dict[str, Value] = {}  # The features that extensions add.
