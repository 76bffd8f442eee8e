"""Things that happen in a game, each announced once per episode."""

from enum import StrEnum

from protocol.geometry import Point
from protocol.message import GameMessage


class MomentKind(StrEnum):
    FIRST_CONTACT = "first_contact"
    BASE_UNDER_ATTACK = "base_under_attack"
    BATTLE_STARTED = "battle_started"
    BATTLE_ENDED = "battle_ended"
    BUILDING_LOST = "building_lost"
    SCOUT_LOST = "scout_lost"
    SUPPLY_BLOCK_IMMINENT = "supply_block_imminent"
    SUPPLY_BLOCK = "supply_block"
    UNSPENT_BANK = "unspent_bank"
    WORKERS_LOST = "workers_lost"
    BASES_SATURATED = "bases_saturated"
    ENEMY_TECH_SEEN = "enemy_tech_seen"
    ENEMY_EXPANSION = "enemy_expansion"
    OPPONENT_READ = "opponent_read"
    ARMY_SHIFT = "army_shift"
    STRATEGY_TRANSITION = "strategy_transition"
    PHASE_CHANGE = "phase_change"
    LULL = "lull"  # The router's own: nothing else has called for a role's advice of late.


class Phase(StrEnum):
    OPENING = "opening"
    MID_GAME = "mid_game"
    LATE_GAME = "late_game"


class Moment(GameMessage, frozen=True):
    kind: str  # A MomentKind, or a name that an extension has given.
    loop: int
    text: str  # One plain sentence: "Lost a Pylon."
    phase: Phase = Phase.OPENING
    subject: str | None = None  # The catalogue name of what it concerns.
    place: Point | None = None
