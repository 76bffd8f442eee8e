"""A review, as `--json` writes it. The terminal and the page are drawn from this alone."""

from datetime import datetime
from enum import StrEnum
from typing import Literal, NamedTuple

from msgspec import Struct

from bot.reading.winning import Chance, Swing
from protocol.builds import Ordered
from protocol.catalogue import Race
from protocol.facts import AnyFact, Began, Kinds, Sentence
from protocol.game import Result
from protocol.moments import Phase

EpisodeKind = Literal["proxy", "block", "all_in", "harassment", "base_race"]


class Habit(StrEnum):
    """The kinds of mistake."""

    SUPPLY = "supply"
    WORKERS = "workers"
    EXPANDING = "expanding"
    SPENDING = "spending"
    MULES = "mules"
    FIGHTS = "fights"
    RAIDS = "raids"
    ARMY = "army"
    UNITS = "units"
    UPGRADES = "upgrades"
    DEFENCE = "defence"
    RESIGNING = "resigning"


class Mistake(Struct, frozen=True):
    habit: Habit
    cost: int  # An estimate, in minerals plus gas.
    loop: int
    end: int
    title: str
    evidence: str
    instead: str
    hindsight: str = ""  # What this uses that the player may not have seen.
    facts: tuple[AnyFact, ...] = ()


class Episode(Struct, frozen=True):
    kind: EpisodeKind
    loop: int
    title: str
    text: str
    facts: tuple[AnyFact, ...]


class EconomySample(Struct, frozen=True, gc=False):
    """One player at one of the replay's stats samples."""

    loop: int
    workers: int
    income: int
    bank: int
    army: int
    supply: float
    supply_made: float
    townhalls: int  # Finished or not.


class Block(Struct, frozen=True):
    loop: int
    end: int
    supply: int
    samples: int


class Battle(Struct, frozen=True):
    loop: int
    end: int
    place: str
    lost: int
    killed: int
    lost_units: str
    killed_units: str
    workers_lost: int
    raid: bool
    army_lost: int
    army: int  # All that the player had as the armies met, wherever it was.
    opponent_army: int
    facts: tuple[AnyFact, ...]


class Reading(Struct, frozen=True):
    loop: int
    archetype: str
    confidence: float
    tier: str
    text: str


class NamedBuild(Struct, frozen=True):
    """An archetype whose signature a player met by `loop`."""

    loop: int
    phase: Phase
    archetype: str
    title: str
    evidence: Sentence

    def __str__(self) -> str:
        return f"{self.title}: {self.evidence}." if self.evidence else f"{self.title}."


class ReviewAdvice(Struct, frozen=True):
    loop: int
    domain: str
    text: str
    outcome: str
    then: str  # What the player, who never heard it, did next.
    hindsight: bool
    facts: tuple[AnyFact, ...] = ()  # Of `text` and of `then`.


class Aim(NamedTuple):
    """What a goal would measure, and by when."""

    measure: str  # One of `goals.GOAL_METRICS`.
    loop: int = 0  # Without it, the whole game.
    of: Kinds = ()
    more: int = 0  # Than this game had. Without it, the measure's usual step.
    versus: str | None = None  # The kind of unit that calls for it.


class PracticeGoal(Struct, frozen=True, omit_defaults=True):
    habit: Habit
    target: float
    was: float
    text: str
    loop: int  # When it is measured, or until when. 0 for the whole game.
    starting_workers: int
    measure: str = ""  # Without it, the one that is named for the habit.
    of: Kinds = ()
    against: Race | None = None  # It is scored only against this race,
    versus: str | None = None  # or only if they make this kind of unit.


class GoalScore(Struct, frozen=True):
    goal: PracticeGoal
    met: bool | None  # None if this game could not put it to the test.
    text: str


class Review(Struct, frozen=True, kw_only=True):
    file: str = ""
    loops: int
    player: int
    name: str
    account: str | None
    race: Race
    result: Result
    opponent_name: str
    opponent_race: Race
    map: str
    version: str
    played: datetime
    starting_workers: int
    decided_loop: int | None
    slipped_loop: int | None  # In a defeat: when it was last level, or when its cause told.
    apm: int | None
    mmr: int | None
    opponent_apm: int | None
    opponent_mmr: int | None
    mistakes: tuple[Mistake, ...]  # The cause of a defeat first, and then the dearest.
    episodes: tuple[Episode, ...]
    supply_blocked_s: float
    supply_blocks: tuple[Block, ...]
    mule_share: float | None
    made: dict[str, list[int]]  # When each army unit, defence and upgrade came, for goals.
    opponent_kinds: list[str]  # Of army unit.
    economy: tuple[EconomySample, ...]
    opponent_economy: tuple[EconomySample, ...]
    build_order: tuple[Began, ...]
    opponent_build_order: tuple[Began, ...]
    orders: tuple[Ordered, ...]  # All that a build could ask for, to compare with one.
    battles: tuple[Battle, ...]
    win_probability: tuple[Chance, ...]
    turning_points: tuple[Swing, ...]
    opening: str | None  # An archetype's name. None if the game is too short, or fits none.
    opponent_opening: str | None
    builds: tuple[NamedBuild, ...]  # The opening first, then one for each six minutes that fits.
    opponent_builds: tuple[NamedBuild, ...]
    opponent: tuple[Reading, ...]
    advice: tuple[ReviewAdvice, ...]
    notices: tuple[str, ...] = ()  # Of anything that went wrong on the way, such as a model call.
    previous_goal: GoalScore | None = None
    goal: PracticeGoal | None = None

    @property
    def matchup(self) -> str:
        return f"{self.race[0]}v{self.opponent_race[0]}"

    @property
    def end(self) -> int:
        """The last loop that the replay tells anything of."""
        return self.economy[-1].loop


class RefusedReplay(Struct, frozen=True):
    file: str
    error: str
