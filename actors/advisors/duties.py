"""The moments that each role is asked about."""

from protocol.advice import Role
from protocol.moments import MomentKind

# Where two moments wait for one role, it is asked about the one listed first.
DUTIES: dict[Role, tuple[MomentKind, ...]] = {
    Role.CRISIS: (
        MomentKind.BASE_UNDER_ATTACK,
        MomentKind.BATTLE_STARTED,
        MomentKind.WORKERS_LOST,
        MomentKind.BUILDING_LOST,
    ),
    Role.STRATEGIC: (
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
    Role.ECONOMIC: (
        MomentKind.SUPPLY_BLOCK,
        MomentKind.SUPPLY_BLOCK_IMMINENT,
        MomentKind.UNSPENT_BANK,
        MomentKind.BASES_SATURATED,
    ),
}
