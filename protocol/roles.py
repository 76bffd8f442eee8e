"""What an advisor's role is: its duty, the moments that it is asked about, and its limits."""

from msgspec import Struct

from protocol.advice import Role
from protocol.clock import loops
from protocol.moments import MomentKind


class RoleSpec(Struct, frozen=True, kw_only=True):
    name: str
    duty: str  # It ends the sentence "You advise a StarCraft II player on ...".
    moments: tuple[str, ...] = ()  # Where two wait for it, it is asked about the earlier.
    latency_s: float = 5.0  # A slower answer counts against its advisor.
    lifetime_loops: int = loops(60)  # How long its advice stands.
    horizon_loops: int = 1280  # When its advice is scored.
    cooldown_loops: int = loops(20)  # From one question to the next.
    patience_loops: int = loops(10)  # How long a moment waits for it to be free.


# In order of precedence: where directives conflict, the earlier role wins.
BUILT_IN_ROLES: tuple[RoleSpec, ...] = (
    RoleSpec(
        name=Role.CRISIS,
        duty="attacks on us and battles, in the next 25 seconds",
        moments=(
            MomentKind.BASE_UNDER_ATTACK,
            MomentKind.BATTLE_STARTED,
            MomentKind.WORKERS_LOST,
            MomentKind.BUILDING_LOST,
        ),
        latency_s=2.0,
        lifetime_loops=loops(25),
        cooldown_loops=loops(10),
        patience_loops=loops(5),
    ),
    RoleSpec(
        name=Role.STRATEGIC,
        duty="tech, army composition and when to attack, over the next 90 seconds",
        moments=(
            MomentKind.BATTLE_ENDED,
            MomentKind.OPPONENT_READ,
            MomentKind.ENEMY_TECH_SEEN,
            MomentKind.ARMY_SHIFT,
            MomentKind.ENEMY_EXPANSION,
            MomentKind.STRATEGY_TRANSITION,
            MomentKind.PHASE_CHANGE,
            MomentKind.FIRST_CONTACT,
            MomentKind.SCOUT_LOST,
            MomentKind.LULL,
        ),
        lifetime_loops=loops(90),
        cooldown_loops=loops(30),
        patience_loops=loops(30),
    ),
    RoleSpec(
        name=Role.ECONOMIC,
        duty="supply, spending, workers and bases, over the next minute",
        moments=(
            MomentKind.SUPPLY_BLOCK,
            MomentKind.SUPPLY_BLOCK_IMMINENT,
            MomentKind.UNSPENT_BANK,
            MomentKind.BASES_SATURATED,
            MomentKind.LULL,
        ),
        latency_s=4.0,
    ),
)
ROLES = {role.name: role for role in BUILT_IN_ROLES}
NON_ADVISOR_ROLES = ("strategy", "coach", "caster", "narrator")  # Trust keeps these too.


def role_order(name: str) -> tuple[int, str]:
    """For listing: the built-in roles by precedence, and then any others by name."""
    return (list(ROLES).index(name) if name in ROLES else len(ROLES)), name
