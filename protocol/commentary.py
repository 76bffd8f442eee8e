"""What commentators say. It is information only: no remark asks anything of anyone."""

from enum import StrEnum
from typing import Literal

from protocol.facts import AnyFact
from protocol.message import GameMessage


class Seat(StrEnum):
    CASTER = "caster"  # Calls moments as they happen.
    NARRATOR = "narrator"  # Tells the phase and the story so far.


class Beat(StrEnum):
    """What a remark is about."""

    RESULT = "result"
    NO_RESULT = "no_result"
    START = "start"
    BASE_RACE = "base_race"
    ALL_IN = "all_in"
    BATTLE_WON = "battle_won"
    BATTLE_EVEN = "battle_even"
    BATTLE = "battle"
    BLOODSHED = "bloodshed"  # A fight under way, by who has fallen.
    RAID = "raid"
    WORKERS_LOST = "workers_lost"
    BUILDING_LOST = "building_lost"
    PROXY = "proxy"
    READ = "read"
    EXPANSION = "expansion"
    ARMY_SHIFT = "army_shift"
    TECH = "tech"
    CONTACT = "contact"
    UPGRADE = "upgrade"
    SCOUT_LOST = "scout_lost"
    SUPPLY_BLOCK = "supply_block"
    BANK = "bank"

    NEW_PHASE = "new_phase"
    SWING = "swing"
    LEAD = "lead"
    LEVEL = "level"
    CALM = "calm"

    @property
    def seat(self) -> Seat:
        told = (Beat.NEW_PHASE, Beat.SWING, Beat.LEAD, Beat.LEVEL, Beat.CALM)
        return Seat.NARRATOR if self in told else Seat.CASTER


class Remark(GameMessage, frozen=True, kw_only=True):
    id: str
    loop: int  # Of the state that it describes, however long a model took.
    seat: Seat
    persona: str
    source: str  # "rules", or the model entry's name.
    beat: Beat
    text: str
    summary: str  # The state at `loop`, as every prompt words it.
    facts: tuple[AnyFact, ...] = ()  # What it states or rests on, as far as the player has seen.
    act: Literal["STATUS"] = "STATUS"
