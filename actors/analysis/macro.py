"""The measures of good macro, shared by the coach and the review so that they give the same advice.

An income is minerals plus gas a minute, and a bank is minerals plus gas.
`scripts/check_macro_measures.py` sets each beside what tournament players do.
"""

from collections.abc import Mapping
from math import ceil

from protocol.clock import loops
from protocol.snapshot import MAX_SUPPLY

NEARLY_MAXED = MAX_SUPPLY - 15  # From here a bank, a block or an idle maker is no fault.
ENOUGH_WORKERS = 66  # Three full bases. Most tournament players have more once they are maxed.
WORKERS_PER_FIELD = 2
WORKERS_PER_GAS = 3
FIELDS_PER_BASE = 8
GEYSERS_PER_BASE = 2
INJECT_EVERY = loops(29)

_LEAST_MARGIN = 2
_INCOME_PER_FREE_SUPPLY = 280  # This gives the median at which tournament players start theirs.
_MOST_PROVIDERS = 4
_LEAST_BANK = 600
_BANK_SECONDS = 25  # Of income. Tournament players hold less nine times in ten.
_GAS_HEAVY = 1.4
_ARMY_SHARE = 0.7  # Of income. The rest goes to workers, supply and tech.
_CATCH_UP_MINUTES = 3
_MOST_MAKERS = 4
_SPARE_LARVAE = 3  # For each town hall: it makes no more by itself.

# What each spends in a minute on its usual units, when it never stops.
SPENDS = {
    "GATEWAY": 290,
    "WARPGATE": 380,
    "ROBOTICSFACILITY": 560,
    "STARGATE": 620,
    "BARRACKS": 220,
    "BARRACKSREACTOR": 150,
    "FACTORY": 420,
    "FACTORYREACTOR": 200,
    "STARPORT": 410,
    "STARPORTREACTOR": 400,
}


def supply_margin(income: float) -> int:
    """Supply should be on its way whenever less than this is free."""
    return max(_LEAST_MARGIN, round(income / _INCOME_PER_FREE_SUPPLY))


def providers_at_a_time(income: float, each: float, free: float = 0) -> int:
    """How many to start together, if `each` gives that much. `free` counts when it is negative."""
    return min(_MOST_PROVIDERS, ceil((supply_margin(income) + max(0, -free)) / each))


def places_for(fields: int, geysers: int) -> int:
    """How many workers these mineral fields and gas buildings keep fully busy."""
    return fields * WORKERS_PER_FIELD + geysers * WORKERS_PER_GAS


def usual_bank(income: float) -> int:
    """More than this is money left unspent."""
    return max(_LEAST_BANK, round(income * _BANK_SECONDS / 60))


def is_gas_heavy(minerals: float, gas: float) -> bool:
    """Whether a bank is mostly gas, which more production would not spend."""
    return gas > _GAS_HEAVY * minerals


def spending_capacity(structures: Mapping[str, int]) -> int:
    """What Protoss or Terran structures, counted by usual form, can spend in a minute."""
    return sum(structures.get(kind, 0) * spends for kind, spends in SPENDS.items())


def makers_wanted(maker: str, structures: Mapping[str, int], income: float, bank: float) -> int:
    """How many more of `maker` it takes to spend the income and work off the bank."""
    spare = _ARMY_SHARE * income + bank / _CATCH_UP_MINUTES - spending_capacity(structures)
    return max(0, min(_MOST_MAKERS, round(spare / SPENDS[maker])))


def has_spare_larvae(larvae: float, halls: float) -> bool:
    """Whether larvae are waiting to be spent, so that more of them would not help."""
    return larvae >= _SPARE_LARVAE * max(1, halls)


def injects_possible(halls: float, span: int) -> int:
    """In `span` loops, with a Queen at each of these finished town halls."""
    return int(halls * span / INJECT_EVERY)
